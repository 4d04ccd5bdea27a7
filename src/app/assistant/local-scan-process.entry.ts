// Runs one local scan for a long-lived parent, which kills this process once it has the result.
import { messageOf } from '../../platform/errors.ts';
import { type LocalScanOptions, localScan } from '../local-scan/local-scan.ts';

process.on('message', (options: LocalScanOptions) => {
  localScan(options).then(
    (scan) => process.send?.({ scan }),
    (error: unknown) => process.send?.({ failure: messageOf(error) }),
  );
});
