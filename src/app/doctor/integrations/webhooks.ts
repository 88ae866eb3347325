// Goes by what the server has recorded. It sends nothing.
import type { WebhookStatus } from "../../../admin/webhooks/operations.js";
import { failed, passed, type Check } from "../check.js";

export function checkWebhooks({ problem, lastDeliveredAt }: WebhookStatus): Check {
  const name = "webhooks";
  if (problem)
    return failed(name, problem.found, `${problem.fix} See them with: wayleave webhooks failures`);
  return passed(
    name,
    lastDeliveredAt
      ? `No event is failing. The last was delivered at ${lastDeliveredAt}.`
      : "Nothing has been delivered yet. Try the receiver with: wayleave webhooks test",
  );
}
