const SLAB_BYTES = 1024 * 1024;

/** Copies bytes into memory that every thread sees, so that handing them to one copies nothing. */
export class SharedBytes {
  private slab = new SharedArrayBuffer(0);
  private used = 0;

  keep(bytes: Uint8Array): Buffer {
    if (this.used + bytes.length > this.slab.byteLength) {
      this.slab = new SharedArrayBuffer(Math.max(SLAB_BYTES, bytes.length));
      this.used = 0;
    }
    const kept = Buffer.from(this.slab, this.used, bytes.length);
    kept.set(bytes);
    // Each starts where a typed array can.
    this.used += (bytes.length + 3) & ~3;
    return kept;
  }
}
