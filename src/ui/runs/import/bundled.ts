import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { BUNDLE_META, type BundledRun } from "../../../runs/store/bundle";
import { currentRoute } from "../../route";
import { importQuietly } from "./imports";

/** The runs that this site was made for by `squarely bundle`, if it was. */
export const BUNDLED = JSON.parse(
  document.querySelector<HTMLMetaElement>(`meta[name="${BUNDLE_META}"]`)?.content ?? "[]",
) as readonly BundledRun[];

/** Imports those that this browser lacks, starting with the one that a link asks for. */
export function useBundledRuns(): UseQueryResult<null> {
  return useQuery({
    queryKey: ["bundled runs"],
    gcTime: Infinity,
    enabled: BUNDLED.length > 0,
    async queryFn() {
      const isAsked = ({ id }: BundledRun): number => Number(id === currentRoute().params.get("run"));
      for (const { name, path, size } of BUNDLED.toSorted((a, b) => isAsked(b) - isAsked(a))) {
        const open = async (): Promise<ReadableStream<Uint8Array>> => {
          const { ok, status, body } = await fetch(`./${path}`);
          if (!ok || body === null) throw new Error(`the site answered ${status}`);
          return body;
        };
        await importQuietly({ name, files: [{ name: path, size, modified: 0, open }] });
      }
      return null;
    },
  });
}
