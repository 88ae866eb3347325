import type { ReactElement } from "react";
import { Page } from "../../parts.js";
import { TokensCard } from "./tokens.js";
import { WebhooksCard } from "./webhooks.js";

export function IntegrationsPage(): ReactElement {
  return (
    <Page title="Integrations" intro="How your company's other systems work with Wayleave.">
      <TokensCard />
      <WebhooksCard />
    </Page>
  );
}
