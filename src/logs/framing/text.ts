import { strToU8 } from "fflate";
import { FileRefusal } from "./piece";

// Browsers and Node both have it. This folder compiles with the types of neither.
declare const TextDecoder: new (
  label: string,
  options: { fatal: boolean },
) => { decode(bytes?: Uint8Array, options?: { stream: boolean }): string };

export const NOT_UTF8 = "These bytes are not valid UTF-8 text, as in a file saved as Windows-1252. Save it as UTF-8.";

const strict = new TextDecoder("utf-8", { fatal: true });

/** Undefined when the bytes are no text. Half a character at the end is left out: the record was torn there. */
export function decoded(bytes: Uint8Array): string | undefined {
  try {
    return strict.decode(bytes);
  } catch {
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
    } catch {
      return undefined;
    }
  }
}

/** The encoding that a file's byte-order mark names, if it is UTF-16. */
export function utf16Label([first, second]: Uint8Array): string | undefined {
  return first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

export async function* utf16AsUtf8(source: AsyncIterable<Uint8Array>, label: string): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(label, { fatal: true });
  for await (const bytes of source) {
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: true });
    } catch {
      throw new FileRefusal("These bytes are not valid UTF-16 text, so the rest of the file was not read.");
    }
    yield strToU8(text);
  }
}
