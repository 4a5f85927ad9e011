import { ChevronDown, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./Button";
import styles from "./Menu.module.css";

interface MenuProps extends Pick<ComponentProps<typeof Button>, "variant" | "icon" | "disabled"> {
  readonly title: string;
  readonly align?: "start" | "end";
  readonly children: ReactNode;
}

export function Menu({ title, align = "start", children, ...look }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button {...look}>
          {title}
          <ChevronDown aria-hidden />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8} tabIndex={0}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  readonly onSelect: () => void;
  readonly icon?: LucideIcon;
  /** A second, quieter line. */
  readonly detail?: ReactNode;
  readonly disabled?: boolean;
  readonly children: ReactNode;
}

export function MenuItem({ icon: Icon, detail, children, ...item }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className={styles.item} {...item}>
      {Icon && <Icon aria-hidden />}
      <span>
        {children}
        {detail && <span className={styles.detail}>{detail}</span>}
      </span>
    </DropdownMenu.Item>
  );
}

export function MenuGroup({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Group className={styles.group} aria-label={title}>
      <DropdownMenu.Label className={styles.label}>{title}</DropdownMenu.Label>
      {children}
    </DropdownMenu.Group>
  );
}
