// The files that are checked, or named as not checked, beside code and settings.
import { listsDependencies } from '../dependencies/formats.ts';
import { isWorkflow } from '../workflows/paths.ts';

export const isInfrastructure = (path: string): boolean =>
  /\.tf$|(?:^|\/)(?:[\w.-]{1,80}\.)?(?:Docker|Container)file(?:\.[\w-]+)?$/.test(path);

export const isRepoFile = (path: string): boolean =>
  listsDependencies(path) || isWorkflow(path) || isInfrastructure(path);
