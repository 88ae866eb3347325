// With no record of an earlier run, vitest starts the largest files first. These are small and long,
// since they wait for processes, browsers and leases, and would leave the cores idle at the end.
import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOW =
  /\/test\/(replicas|e2e|simulator|release)\/|\/(browser|queue-recovery|init|doctor|command)\.test\.ts$/;

export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    // Isolated files stay in front: a process that files share ends when one of those is next.
    const rank = ({ project, moduleId }: TestSpecification) =>
      project.config.isolate ? 0 : SLOW.test(moduleId) ? 1 : 2;
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
