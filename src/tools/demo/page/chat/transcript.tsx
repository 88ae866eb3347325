import { useLayoutEffect, useRef, useState, type ReactNode } from "react";

const isOwn = ({ dataset }: HTMLElement): boolean => dataset["own"] === "true";

type Props = {
  label: string;
  /** Which end of the new messages to show, when it does not all fit. */
  shows?: "start" | "end";
  children: ReactNode;
};

/**
 * Scrolls to what is new. Messages are edited in place and may be taller than the pane, so it shows the
 * top of the earliest one that changed. A child takes part by having a `data-version`.
 */
export function Transcript({ label, shows = "start", children }: Props): ReactNode {
  const pane = useRef<HTMLDivElement>(null);
  const seen = useRef(new Set<string | undefined>());
  const pressed = useRef<Element | null>(null);
  const hadFocus = useRef(false);
  const [moreBelow, setMoreBelow] = useState(false);
  const measure = (): void => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = pane.current ?? {};
    setMoreBelow(scrollHeight - scrollTop - clientHeight > 24);
  };
  useLayoutEffect(() => {
    const messages = [...(pane.current?.querySelectorAll<HTMLElement>("[data-version]") ?? [])];
    const changed = messages.filter(({ dataset }) => !seen.current.has(dataset["version"]));
    if (changed.some(isOwn)) pressed.current = null;
    // An edit to something from before the person last wrote is not scrolled to, unless they caused it.
    const recent = messages.slice(Math.max(0, messages.findLastIndex(isOwn)));
    const news = changed.find((each) => each === pressed.current || recent.includes(each));
    const target = seen.current.size === 0 ? messages.at(-1) : news;
    seen.current = new Set(messages.map(({ dataset }) => dataset["version"]));
    if (!target) return;
    const last = changed.at(-1) ?? target;
    const endAtFoot = last.offsetTop + last.offsetHeight + 16 - (pane.current?.clientHeight ?? 0);
    pane.current?.scrollTo({ top: shows === "start" ? target.offsetTop - 4 : endAtFoot });
    // An edit removes the button that was pressed, which would send the keyboard back to the start.
    if (hadFocus.current && document.activeElement === document.body)
      target.focus({ preventScroll: true });
  });
  useLayoutEffect(measure);
  return (
    <div className="scroller">
      <div
        ref={pane}
        onScroll={measure}
        onClickCapture={({ target }) => {
          if (target instanceof Element) pressed.current = target.closest("[data-version]");
        }}
        className="transcript"
        role="log"
        aria-label={label}
        tabIndex={0}
        onFocus={() => (hadFocus.current = true)}
        onBlur={({ relatedTarget }) => (hadFocus.current &&= relatedTarget === null)}
      >
        {children}
      </div>
      {/* Many systems hide scroll bars, and a message's buttons are at its end. */}
      {moreBelow && (
        <button
          type="button"
          className="more-below"
          tabIndex={-1}
          onClick={() =>
            pane.current?.scrollBy({ top: pane.current.clientHeight * 0.85, behavior: "smooth" })
          }
        >
          Scroll down ↓
        </button>
      )}
    </div>
  );
}
