import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { toCsv } from "../../runs/tables/csv";
import { toLatex } from "../../runs/tables/latex";
import type { Section } from "./contents";

export async function writeTables(sections: readonly Section[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [s, { tables }] of sections.entries()) {
    for (const [t, table] of tables.entries()) {
      const slug = (table.title.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-").slice(0, 60);
      const path = join(folder, `${s + 1}.${String(t + 1).padStart(2, "0")}-${slug}`);
      await writeFile(`${path}.csv`, toCsv(table));
      await writeFile(`${path}.tex`, toLatex(table));
    }
  }
}
