import type { KindInfo } from '../kind.ts';

export const unsafeSetting: KindInfo = {
  title: 'Unsafe setting',
  cwe: 16,
  severity: 'Low',
  description: 'A setting turns off a protection of the framework or the browser.',
  why: "Each such protection stops one kind of attack. Django's list of hosts, for one, keeps a forged `Host` header out of the links in password-reset mails.",
  remediation: 'Remove the setting, or narrow it to what the app needs.',
  example: {
    file: 'settings.py',
    bad: `
ALLOWED_HOSTS = ["*"]`,
    good: `
ALLOWED_HOSTS = ["shop.example"]`,
  },
};
