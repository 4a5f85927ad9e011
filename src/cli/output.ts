import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { EXIT } from "./exit";

/** Makes output that can't be written, as on a full disk, end any command with one line and exit 2. */
export function guardOutput(): void {
  const { stdout } = process;
  const fail = (error: NodeJS.ErrnoException): never => {
    // `squarely generate | head` closes the pipe, which is no failure.
    if (error.code !== "EPIPE") console.error(`squarely: the output could not be written (${error.message}).`);
    process.exit(error.code === "EPIPE" ? EXIT.yes : EXIT.badInput);
  };
  stdout.on("error", fail);
  const target = fstatSync(stdout.fd);
  if (stdout.isTTY || !(target.isFile() || target.isCharacterDevice())) return;
  // Node writes to a file once, and takes a write that was cut short for a whole one.
  stdout._write = (bytes: Buffer, _encoding, done) => {
    try {
      writeFileSync(stdout.fd, bytes);
    } catch (error) {
      fail(error as NodeJS.ErrnoException);
    }
    done();
  };
}

/** Writes a line of data, waiting while the reader is behind. */
export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** Text from a log or a model, with the control characters that could drive a terminal made visible. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\ufffd");
}
