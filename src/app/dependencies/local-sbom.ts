import { listPackages } from '../../engine/scan/list-packages.ts';
import { toCycloneDx } from '../../formats/cyclonedx.ts';
import { resolveTargets, type Target } from '../local-scan/targets.ts';

export async function localSbom(path: string): Promise<{ document: object; packages: number; gaps: string[] }> {
  const { name, root, files } = resolveTargets([path])[0] as Target;
  const { packages, gaps } = await listPackages(root, files);
  return { document: toCycloneDx(name, packages, gaps), packages: packages.length, gaps };
}
