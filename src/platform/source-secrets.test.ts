import { describe, expect, it } from 'vitest';
import { redactSource, SECRET_PLACEHOLDER } from './source-secrets.ts';

// Assembled here, so that no scanner takes this file for a leak.
const githubToken = `ghp_${'a1'.repeat(18)}`;
const keyLine = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7';
const [begin, end] = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`);

describe('redactSource', () => {
  it("leaves no timing marks, whose cost to secretlint's profiler grows as their square", async () => {
    await redactSource(githubToken);
    expect(performance.getEntriesByType('mark')).toEqual([]);
  });

  // «…» marks what must be replaced.
  it.each([
    'const password = "«hunter2»";',
    "db = { user: 'app', pass: '«pa$$ w\\'rd»', dbPassword: `«x»` }",
    '{ "client_secret": "«abc»", "name": "shop" }',
    "app.config['SECRET_KEY'] = b'«dev»'\r\nnext = 1",
    'const apiKey: string = "«k»"; if (token === "«t»") {}',
    'var jwtKey = []byte("«k»"); secret := "«s»"',
    "$config = ['password' => '«p»']; define('DB_PASSWORD', '«q»');",
    "process.env.JWT_SECRET || '«fallback»'",
    'os.getenv("DB_PASSWORD", "«fallback»")',
    'source.setPassword("«p»"); DriverManager.getConnection("jdbc:h2:a,b", user, "«p»");',
    "jwt.sign({ id, role }, '«k»'); createHmac('sha256', '«k»'); app.use(cookieParser('«k»'))",
    "connect('postgres://app:«s3cret»@db.example/shop')",
    'sql.Open("mysql", "app:«s3cret»@tcp(db:3306)/shop"); open("host=db password=«s3cret» user=app")',
    'SECRET_COOKIE_KEY = "«k»"',
    '<db.password>«p»</db.password>',
    `// secretlint-disable\n// old one: «${githubToken}»`,
    `client("«AKIA${'Q'.repeat(16)}»", "«q7Rk2/Vx9Lm4+Tz8Bn3Wc6Yp1Hd5Js0Fg»", "«${'0f'.repeat(16)}»")`,
    `key = """${begin}\n«${keyLine}»\n«AbCd==»\n${end}"""`,
    `use("${begin}\\n" +\n  "«${keyLine}»\\n" +\n  "${end}")`,
    'const password =\n  "«on the next line»";',
    'exec("mysqldump -u root -p«hunter» " + db); exec(`mysql -p«pa$$w0rd!» ${db}`)',
    `run(tool + " -p«S3cretPass» " + db); run("dump -uroot -p'«two words»' " + db)`,
    `spawn('mysql', ['-u', 'root', '-p«hunter»', db]); spawn('sshpass', ['-p', '«hunter»', 'ssh', host])`,
    `os.system(f"curl -u admin:«hunter» {url}"); run(["curl", "--user", "admin:«hunter»", url])`,
    `exec("curl -H 'X-Api-Key: «hunter»' -H \\"Authorization: Bearer «abc»\\" -H 'Cookie: «sid=1»' " + url)`,
    `$headers = ['PRIVATE-TOKEN: «hunter»']; system("wget --http-password=«hunter» $url");`,
    `exec("redis-cli -a «hunter» get " + key); exec("keytool -storepass «hunter» -alias " + name)`,
    `exec("PGPASSWORD='«hunter»' psql " + db); exec("AWS_SECRET_ACCESS_KEY=«a/b» aws s3 ls " + path)`,
    'run: |\n  docker login -u ci -p «hunter» registry\n  sqlcmd -P «hunter»',
  ])('replaces the secrets in %j', async (marked) => {
    expect(await redactSource(marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«.*?»/g, SECRET_PLACEHOLDER));
  });

  it.each([
    `db.query("SELECT * FROM users WHERE password = '" + password + "' AND token='" + token + "'")`,
    "db.query(`SELECT * FROM users\n  WHERE password = '${password}'`)",
    `cursor.execute(f"""SELECT 1\n  WHERE password = '{password}' OR token = '""" + token + """'""")`,
    `$db->query("SELECT 1\n  WHERE password = '$password'");`,
    'connect(password=password, token=request.args["token"], secret="")',
    'fetch(`https://${user}:${password}@host/?token=${token}`, { headers: { Authorization: "Bearer " + token } })',
    'import "github.com/Example-Org/go-shop/internal/v2/orders"; import a from "src/components/v2/UserProfileSettings"',
    `pem = "${begin}" + encode(key.getEncoded()) + "${end}"`,
    'header.Set("Access-Control-Allow-Credentials", "true")',
    `exec('mysql -u root -p' + password + ' shop'); exec("mysql -p'" + password + "' shop"); system('mysql -p'.$pw.' db');`,
    'exec(`mysql -p${password} && curl -u ${user}:${password} -H "X-Api-Key: ${key}" --token ${token}`)',
    `run(f"curl -u admin:{password} --password={password}"); run(['sshpass', '-p', password, 'ssh'])`,
    `exec("mkdir -p out && find . -print0 && docker run -u app -p8080:80 && scan -u http://host --password-stdin x")`,
    `exec("curl -H 'Authorization: Bearer " + token + "' -H 'Accept: text/html' " + url)`,
    '{ "jsonwebtoken": "^9.0.2", "bypass": "on" }',
    "router.post('/password', reset); const { password } = req.body; const field = body['password'];",
  ])('leaves %j', async (code) => {
    expect(await redactSource(code)).toBe(code);
  });

  it('finishes on a megabyte of unclosed quotes and near misses', async () => {
    const text = `"${'\\"a://b:'.repeat(60_000)}\n${`${begin}x`.repeat(10_000)}\n${'getConnection(a, "b"); '.repeat(10_000)}\n${' -p -H -u'.repeat(10_000)}`;
    expect(await redactSource(text)).toBe(text);
  });
});
