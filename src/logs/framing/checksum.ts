import { ZipPassThrough } from "fflate";

/** CRC-32, as gzip and zip store it. fflate checks none as it unpacks, and offers its own only through a zip entry. */
export class Checksum {
  private readonly entry = Object.assign(new ZipPassThrough(""), { ondata: (): void => undefined });

  add(bytes: Uint8Array): void {
    this.entry.push(bytes);
  }

  end(): number {
    this.entry.push(new Uint8Array(0), true);
    return this.entry.crc >>> 0;
  }
}
