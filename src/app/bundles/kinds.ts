import type { BundleKind } from './bundle-kind.ts';
import { liveKind } from './live-kind.ts';
import { staticKind } from './static-kind.ts';

/** A finding's bundle is of the first kind that applies, so stronger evidence comes first. */
export const BUNDLE_KINDS: BundleKind[] = [liveKind, staticKind];
