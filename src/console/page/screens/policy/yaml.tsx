import { useEffect, useRef, type ReactElement } from "react";
import { Card } from "../../parts.js";

/** A new `target` moves the cursor to its line. */
export function YamlEditor(props: {
  yaml: string;
  badLines: number[];
  target: { line: number } | null;
  onChange: ((yaml: string) => void) | null;
}): ReactElement {
  const { yaml, badLines, target, onChange } = props;
  const area = useRef<HTMLTextAreaElement>(null);
  const lines = yaml.split("\n");
  useEffect(() => {
    if (!target) return;
    const start = lines.slice(0, target.line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.current?.focus();
    area.current?.setSelectionRange(start, start + (lines[target.line - 1]?.length ?? 0));
    area.current?.previousElementSibling?.children[target.line - 1]?.scrollIntoView({
      block: "center",
    });
  }, [target]);
  return (
    <Card title="The same policy, as text">
      <div className="editor">
        <div className="gutter" aria-hidden>
          {lines.map((_, index) => (
            <div key={index} className={badLines.includes(index + 1) ? "bad" : ""}>
              {index + 1}
            </div>
          ))}
        </div>
        <textarea
          ref={area}
          aria-label="The policy, in YAML"
          aria-invalid={badLines.length > 0}
          readOnly={!onChange}
          spellCheck={false}
          wrap="off"
          rows={lines.length + 1}
          value={yaml}
          onChange={({ target: { value } }) => onChange?.(value)}
        />
      </div>
    </Card>
  );
}
