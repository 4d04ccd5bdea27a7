// The servers that an app needs beside itself, by the drivers and images that its manifests name.

const SERVICES: [name: string, named: RegExp][] = [
  ['PostgreSQL', /postgres|psycopg|asyncpg|"pg"|\/pgx\b|\blib\/pq\b|pgsql/i],
  ['MySQL', /mysql|mariadb/i],
  ['MongoDB', /mongo|\bmotor\b/i],
  ['Redis', /redis|valkey|"bull(mq)?"/i],
  ['Elasticsearch', /elasticsearch|opensearch/i],
  ['RabbitMQ', /rabbit|amqp|\bpika\b/i],
  ['Kafka', /kafka/i],
  ['Memcached', /memcache/i],
  ['a mail server', /nodemailer|flask.mail|starter-mail|gomail|go-mail|phpmailer|mailhog|mailpit|maildev/i],
];
const SETTING =
  /^#? ?(?:export )?(\w*(?:DATABASE|DB|POSTGRES|MYSQL|MONGO|REDIS|ELASTIC|AMQP|SMTP|MAIL)\w*(?:URL|URI|HOST|DSN|SERVER|CONNECTION))\s*=/gim;
const MAX_SETTINGS = 8;

/** `samples` is the text of files such as `.env.example`. Only the names in it are read. */
export function servicesNote(manifests: string, samples: string): string[] {
  // A module that Go needs only for another's sake says nothing of the app.
  const direct = manifests.replace(/^.*\/\/ indirect\s*$/gm, '');
  const names = SERVICES.filter(([, named]) => named.test(direct)).map(([name]) => name);
  if (names.length === 0) return [];
  const settings = [...new Set([...samples.matchAll(SETTING)].map(([, name]) => name))].slice(0, MAX_SETTINGS);
  const where = settings.length > 0 ? ` (${settings.join(', ')})` : '';
  return [
    `The app has drivers for ${names.join(', ')}. Start those that it needs, with data that you can lose, and give their addresses in launch.env${where}.`,
  ];
}
