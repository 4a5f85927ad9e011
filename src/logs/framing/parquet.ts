import { gunzipSync, strFromU8 } from "fflate";
import { decompress } from "fzstd";
import { FileRefusal, type Piece, pieceOfText } from "./piece";

/** Each row as a JSON object, a row group at a time. Its line is its number. */
export async function* parquetPieces(bytes: Uint8Array): AsyncGenerator<Piece[]> {
  const { parquetMetadata, parquetReadObjects } = await import("hyparquet");
  const file = bytes.buffer as ArrayBuffer;
  const options = {
    file,
    compressors: { GZIP: (page: Uint8Array) => gunzipSync(page), ZSTD: (page: Uint8Array) => decompress(page) },
    // Left as text, where one odd value costs only its own row.
    parsers: { jsonFromBytes: (text?: Uint8Array) => text && strFromU8(text) },
  };
  try {
    const metadata = parquetMetadata(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const rows = await parquetReadObjects({ ...options, metadata, rowStart, rowEnd });
      for (const row of rows) yield [pieceOfText(rowText(row), ++rowStart)];
    }
  } catch (error) {
    throw new FileRefusal(`This Parquet file could not be read: ${error instanceof Error ? error.message : error}.`);
  }
}

/** A struct has the fields of every row, so a null in one is a field that this row never had. */
function rowText(row: object): string {
  return JSON.stringify(row, function (this: unknown, _key, value: unknown) {
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    return value instanceof Uint8Array || (value === null && this !== row) ? undefined : value;
  });
}
