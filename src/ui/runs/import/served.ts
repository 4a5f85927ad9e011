import { useEffect } from "react";
import { navigate } from "../../route";
import { useServer } from "../../storage/stores";
import { runHref } from "../parts/links";

/** Opens the log of `squarely LOG` once it has an episode. Several logs are left in the list. */
export function useServedLogs(isAsked: boolean): void {
  const named = useServer(({ status }) => status?.named);
  useEffect(() => {
    if (!isAsked || named === undefined) return;
    if (named.length !== 1) navigate("#/runs", { replace: true });
    else if (named[0].run !== undefined) navigate(runHref(named[0].run), { replace: true });
  }, [isAsked, named]);
}
