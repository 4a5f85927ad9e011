import { addReceipts, emptyReceipt, type Receipt } from "../logs/receipt";
import { counted, countText } from "./figures";

/** Says so when the files hold fewer episodes than were to be played, as after an interrupted batch. */
export function shortfallOf(receipt: Receipt): string | undefined {
  const { episodes, planned = 0 } = receipt.filter((file) => file.planned).reduce(addReceipts, emptyReceipt(""));
  return episodes < planned ? `Unfinished: ${countText(episodes)} of ${counted(planned, "episode")}` : undefined;
}
