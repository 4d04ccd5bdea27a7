import type { SandboxBackend } from '../contract/runtimes.ts';

export type BackendName = Exclude<SandboxBackend, 'auto'>;

export interface SandboxSettings {
  backend: SandboxBackend;
  /** A container image that holds bash and Node. Docker needs one; podman uses the host's programs without. */
  image?: string | undefined;
}

/** What a backend must confine. Every path is the same inside as outside. */
export interface Confinement {
  command: string[];
  env: Record<string, string>;
  /** The command starts here, and may write nowhere else on the host. */
  workDir: string;
  readOnly: string[];
  /** Folders that must look empty, should one lie inside a visible folder. */
  hidden: string[];
  /** A private folder for the backend's own files, removed afterwards. */
  scratchDir: string;
  image: string | undefined;
  /** The caller enforces this; a backend needs it only where the command would outlive a killed caller. */
  timeoutMs: number;
}

export interface Launch {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Removes what killing `command` leaves behind, such as a container that an engine owns. */
  cleanUp?: string[];
}

export interface Backend {
  name: BackendName;
  isolates: boolean;
  /** What to do when the backend does not work. */
  remedy: string;
  prepare(confinement: Confinement): Promise<Launch>;
  /** Runs before the launched command's process group is killed. */
  beforeKill?(pid: number): Promise<void>;
}
