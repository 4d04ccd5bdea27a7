import { readdir, readFile, readlink } from 'node:fs/promises';
import { sep } from 'node:path';

async function isStray(pid: string, folder: string): Promise<boolean> {
  try {
    if (!`${await readlink(`/proc/${pid}/cwd`)}${sep}`.startsWith(folder + sep)) return false;
    const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
    const terminal = stat.slice(stat.lastIndexOf(')') + 2).split(' ')[4];
    return terminal === '0';
  } catch {
    return false;
  }
}

/**
 * Kills what a launch left outside its process group, such as a server that made itself a daemon. These are known by
 * working in the launch's private folder with no terminal, which spares an operator's shell. Linux only.
 */
export async function killStrays(folder: string): Promise<void> {
  const pids = (await readdir('/proc').catch(() => [])).filter((name) => /^\d+$/.test(name));
  for (const pid of pids) {
    if (!(await isStray(pid, folder))) continue;
    try {
      process.kill(Number(pid), 'SIGKILL');
    } catch {
      // It has just ended.
    }
  }
}
