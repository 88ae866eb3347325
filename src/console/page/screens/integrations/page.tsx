import type { ReactElement } from "react";
import { Page } from "../../parts.js";
import { TokensCard } from "./tokens.js";

export function IntegrationsPage(): ReactElement {
  return (
    <Page title="Integrations" intro="How your company's other systems work with Wayleave.">
      <TokensCard />
    </Page>
  );
}
