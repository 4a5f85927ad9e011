import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { toCsv } from "../../runs/tables/csv";
import { toLatex } from "../../runs/tables/latex";
import type { Section } from "./contents";

/** A table of ours is a pair of files, named as below. */
const TABLE = /^(\d+\.\d\d-[a-z\d-]*)\.csv$/;

/** The tables of an earlier report go, so that none is taken for a part of this one. Other files stay. */
export async function writeTables(sections: readonly Section[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const names = await readdir(folder);
  for (const stem of names.flatMap((name) => TABLE.exec(name)?.[1] ?? [])) {
    if (names.includes(`${stem}.tex`)) await Promise.all([".csv", ".tex"].map((end) => rm(join(folder, stem + end))));
  }
  for (const [s, { tables }] of sections.entries()) {
    for (const [t, table] of tables.entries()) {
      const slug = (table.title.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-").slice(0, 60);
      const path = join(folder, `${s + 1}.${String(t + 1).padStart(2, "0")}-${slug}`);
      await writeFile(`${path}.csv`, toCsv(table));
      await writeFile(`${path}.tex`, toLatex(table));
    }
  }
}
