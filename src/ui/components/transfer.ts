import { toast } from "../toast";

/** `what` completes "… copied". */
export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP, as on a LAN.
    toast("The browser keeps its clipboard from this page.", {
      label: "Download instead",
      run: () => download("squarely.txt", new Blob([text])),
    });
  }
}

export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
