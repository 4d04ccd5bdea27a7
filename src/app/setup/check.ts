import type { DoctorCheck } from '../../contract/setup.ts';
import { messageOf } from '../../platform/errors.ts';
import { redact } from '../../platform/redact.ts';

/** `examine` returns what it found, or throws what is wrong and how to mend it. */
export async function check(name: string, examine: () => Promise<string>): Promise<DoctorCheck> {
  try {
    return { name, passed: true, message: await examine() };
  } catch (error) {
    return { name, passed: false, message: redact(messageOf(error)) };
  }
}
