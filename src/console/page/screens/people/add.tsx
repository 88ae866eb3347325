import { useId, useState, type ReactElement } from "react";
import type { Edited } from "../../../../admin/directory/edit-person.js";
import { call } from "../../api.js";
import { DialogButton, Field, useFrame } from "../../parts.js";
import { managerIn, ManagerInput } from "./manager-input.js";

export function AddPerson({ hasImported }: { hasImported: boolean }): ReactElement {
  const { done } = useFrame();
  return (
    <DialogButton
      label="Add a person"
      title="Add a person"
      confirm="Add"
      submit={async (field) => {
        const { name } = await call<Edited>("POST", "/people", {
          name: field("name"),
          email: field("email"),
          manager: managerIn(field("manager")),
          department: field("department"),
        });
        done(`${name} is in the directory. Open their name to fill in the rest.`);
      }}
    >
      <Field label="Name, as on their passport">
        <input name="name" required maxLength={200} autoComplete="off" />
      </Field>
      <Field label="Work email, as in Slack or Teams">
        <input name="email" required maxLength={320} inputMode="email" autoComplete="off" />
      </Field>
      <Manager />
      <Field label="Department">
        <input name="department" maxLength={200} />
      </Field>
      <p className={hasImported ? "notice warn" : "soft"}>
        {hasImported ? "The next import" : "If you import a file later, it"} will deactivate them,
        unless the file lists them too.
      </p>
    </DialogButton>
  );
}

function Manager(): ReactElement {
  const id = useId();
  const [manager, setManager] = useState("");
  return (
    <div className="field">
      <label htmlFor={id}>Manager</label>
      <ManagerInput id={id} name="manager" value={manager} onChange={setManager} />
    </div>
  );
}
