import type { ReactNode } from "react";
import type { Difference } from "../../../explain/difference";
import type { Place } from "../../../proving/verdict";
import { Table } from "../../components/Table";
import { Tex } from "../../components/Tex";
import { lighting } from "../editor/pointing";
import { SummandMark } from "./SummandMark";
import styles from "./Verdict.module.css";

interface DifferenceProps {
  readonly difference: Difference;
  /** LaTeX for the two sides. */
  readonly names: readonly [string, string];
  /** What the right side is called in a sentence. */
  readonly whose: string;
  /** Where the summands of the right side stand. Without them, there is no column of sources. */
  readonly summands?: readonly Place[];
}

export function DifferenceView({ difference, names: [left, right], whose, summands }: DifferenceProps): ReactNode {
  const { residual, reduced, rows, moreRows, point, denominator } = difference;
  return (
    <>
      {denominator && (
        <p className={styles.point}>
          With both sides multiplied by <Tex latex={denominator.latex} />:
        </p>
      )}
      <Tex size="medium" latex={`${left} - ${right} = ${residual.latex}`} />
      {reduced && (
        <p className={styles.point}>
          The given equalities bring that to <Tex latex={`${reduced.latex},`} /> which is not zero.
        </p>
      )}
      <div className={styles.rows}>
        <Table label="Monomials that differ">
          <thead>
            <tr>
              <th>Monomial</th>
              <th data-number>
                In <Tex latex={left} />
              </th>
              <th data-number>In {whose}</th>
              {summands && <th>From</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr
                key={row.monomial.text}
                tabIndex={summands && 0}
                {...lighting(row.sources.flatMap(({ index }) => summands?.[index] ?? []))}
              >
                <th scope="row">
                  <Tex latex={row.monomial.latex} />
                </th>
                <td data-number>
                  <Tex latex={row.left.latex} />
                </td>
                <td data-number>
                  <Tex latex={row.right.latex} />
                </td>
                {summands && (
                  <td>
                    <span className={styles.sources}>
                      {row.sources.length === 0 && "no square"}
                      {row.sources.map(({ index, coefficient }) => (
                        <span key={index}>
                          <SummandMark index={index} />
                          {row.sources.length > 1 && <Tex latex={coefficient.latex} />}
                        </span>
                      ))}
                    </span>
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
      {moreRows > 0 && <p className={styles.aside}>{moreRows.toLocaleString("en-US")} more monomials differ.</p>}
      {point && (
        <p className={styles.point}>
          See for yourself: at <Tex latex={`${point.at.latex},`} /> <Tex latex={left} /> is{" "}
          <Tex latex={point.left.latex} /> and {whose} is <Tex latex={`${point.right.latex}.`} />
        </p>
      )}
    </>
  );
}
