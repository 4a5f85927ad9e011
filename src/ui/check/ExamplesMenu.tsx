import { Eraser, History } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuGroup, MenuItem } from "../components/Menu";
import { replaceDraft, useDrafts } from "./draft";
import { EXAMPLES } from "./examples";

const GROUPS = [...new Set(EXAMPLES.map(({ group }) => group))];

const EXCERPT = 44;

function excerpt(text: string): string {
  return text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text;
}

export function ExamplesMenu(): ReactNode {
  const earlier = useDrafts((drafts) => drafts.earlier);
  return (
    <Menu title="Examples" align="end">
      <MenuGroup title="Yours">
        <MenuItem
          icon={Eraser}
          onSelect={() => replaceDraft({ polynomial: "", certificate: "", given: "" }, "Cleared")}
        >
          Start afresh
        </MenuItem>
        {earlier.map((draft, index) => (
          <MenuItem
            key={index}
            icon={History}
            detail={excerpt(draft.certificate)}
            onSelect={() => replaceDraft(draft, "Earlier draft opened")}
          >
            {excerpt(draft.polynomial || draft.given)}
          </MenuItem>
        ))}
      </MenuGroup>
      {GROUPS.map((group) => (
        <MenuGroup key={group} title={group}>
          {EXAMPLES.filter((example) => example.group === group).map(({ title, detail, draft }) => (
            <MenuItem key={title} detail={detail} onSelect={() => replaceDraft(draft, "Example opened")}>
              {title}
            </MenuItem>
          ))}
        </MenuGroup>
      ))}
    </Menu>
  );
}
