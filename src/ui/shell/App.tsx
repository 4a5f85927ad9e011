import { Moon, Sun } from "lucide-react";
import { type ComponentType, lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useRef } from "react";
import { CheckScreen } from "../check/CheckScreen";
import { Button } from "../components/Button";
import { Loading } from "../components/EmptyState";
import { hrefTo, SCREENS, type Screen, useRoute } from "../route";
import { chooseTheme, useTheme } from "../theme";
import { useToast } from "../toast";
import styles from "./App.module.css";
import { DropTarget } from "./DropTarget";
import { ScreenBoundary } from "./ScreenBoundary";

const VIEWS: Record<Screen, { readonly title: string; readonly View: ComponentType }> = {
  check: { title: "Check", View: CheckScreen },
  runs: { title: "Runs", View: lazy(async () => ({ default: (await import("../runs/RunsScreen")).RunsScreen })) },
  live: { title: "Live", View: lazy(async () => ({ default: (await import("../live/LiveScreen")).LiveScreen })) },
  tasks: { title: "Tasks", View: lazy(async () => ({ default: (await import("../tasks/TasksScreen")).TasksScreen })) },
};

export function App(): ReactNode {
  const { screen } = useRoute();
  const { title, View } = VIEWS[screen];
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${title} · Squarely`;
    scrollTo(0, 0);
  }, [title]);

  return (
    <>
      <header className={styles.bar}>
        <Button className={styles.skip} onClick={() => main.current?.focus()}>
          Skip to the content
        </Button>
        <a className={styles.brand} href={hrefTo("check")} aria-label="Squarely">
          <img src="./icon.svg" alt="" />
          <span>Squarely</span>
        </a>
        <nav aria-label="Screens">
          {SCREENS.map((name) => (
            <a key={name} href={hrefTo(name)} aria-current={name === screen ? "page" : undefined}>
              {VIEWS[name].title}
            </a>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main ref={main} className={styles.main} tabIndex={-1}>
        <ScreenBoundary key={screen}>
          <Suspense fallback={<Loading />}>
            <View />
          </Suspense>
        </ScreenBoundary>
      </main>
      <DropTarget />
      <Toaster />
    </>
  );
}

function ThemeSwitch(): ReactNode {
  const theme = useTheme();
  const other = theme === "dark" ? "light" : "dark";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const icon = theme === "dark" ? Sun : Moon;
  return <Button variant="quiet" icon={icon} label={`Use the ${other} theme`} onClick={() => chooseTheme(other)} />;
}

function Toaster(): ReactNode {
  const { current } = useToast();
  const act = (): void => {
    useToast.setState({ current: undefined });
    current?.action?.run();
  };
  return (
    <div className={styles.toaster} aria-live="polite">
      {current && (
        <p>
          {current.message}
          {current.action && <Button onClick={act}>{current.action.label}</Button>}
        </p>
      )}
    </div>
  );
}
