import type { ReactNode } from "react";
import { Dialog } from "../../components/Dialog";
import { Table } from "../../components/Table";

const KEYS = [
  [["←", "→"], "Previous and next step"],
  [["j", "k"], "Next and previous episode"],
  [["↑", "↓"], "Move in the list, where Enter opens"],
  [["space"], "Play or pause"],
  [["f"], "First flagged step"],
  [["v"], "The verdict"],
  [["/"], "Search"],
  [["?"], "This list"],
] as const;

export function KeysDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <Table label="Keys and what they do">
        <tbody>
          {KEYS.map(([keys, effect]) => (
            <tr key={effect}>
              <th scope="row">
                {keys.map((key) => (
                  <span key={key}>
                    <kbd>{key}</kbd>{" "}
                  </span>
                ))}
              </th>
              <td>{effect}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Dialog>
  );
}
