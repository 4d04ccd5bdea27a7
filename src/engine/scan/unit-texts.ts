// The text of the files that a unit's analysis asks for: its own, or any other inside the root.
import { hashOf } from './remembered.ts';
import type { HashedSource } from './scan-inputs.ts';
import { decodeSource, readInside } from './source-tree.ts';

interface Content {
  bytes: Uint8Array | null;
  sha256: string | null;
}

export class UnitTexts {
  /** The hashes of the files that were not among the unit's own. */
  readonly alsoRead = new Map<string, string | null>();
  private readonly root: string;
  private readonly contents: Map<string, Content>;

  constructor(root: string, sources: HashedSource[], manifests: Map<string, Uint8Array>) {
    this.root = root;
    this.contents = new Map<string, Content>([
      ...[...manifests].map(([path, bytes]) => [path, { bytes, sha256: hashOf(bytes) }] as const),
      ...sources.map((source) => [source.path, source] as const),
    ]);
  }

  private content(path: string): Content {
    if (!this.contents.has(path)) {
      const bytes = readInside(this.root, path);
      this.contents.set(path, { bytes, sha256: hashOf(bytes) });
      this.alsoRead.set(path, hashOf(bytes));
    }
    return this.contents.get(path) as Content;
  }

  /** Empty when there is no such file. */
  readonly read = (path: string): string => decodeSource(this.content(path).bytes ?? new Uint8Array());

  hash(path: string): string | null {
    return this.content(path).sha256;
  }
}
