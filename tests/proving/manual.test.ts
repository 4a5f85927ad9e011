import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { reportOn } from "../../src/explain/report";

/** The rows of the first table under a heading, with each cell as the code spans in it. */
function table(page, heading) {
  const section = readFileSync(`docs/${page}.md`, "utf8").split(`## ${heading}\n`)[1];
  const rows = /(?:^\|.*\n)+/m.exec(section)[0].trim().split("\n").slice(2);
  return rows.map((row) =>
    row
      .split("|")
      .slice(1, -1)
      .map((cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code)),
  );
}

test.each(table("proofs", "A certificate"))(
  "the manual's certificate of %s is verified",
  ([polynomial], [given], [certificate]) => {
    expect(reportOn({ polynomial, given, certificate })).toEqual({ verdict: "accepted" });
  },
);

test.each(
  table("syntax", "Expressions")
    .slice(0, -3)
    .flatMap(([, examples]) => examples),
)("the manual's %s is read", (polynomial) => {
  expect(reportOn({ polynomial: `${polynomial} + y^2`, certificate: "1" }).reason).toBeUndefined();
});
