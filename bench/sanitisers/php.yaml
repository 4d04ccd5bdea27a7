# WordPress is Debian's package: 6.1.17 when this was last run.
install: apt-get download wordpress && dpkg-deb --extract wordpress_*.deb libraries
run: php -d error_reporting=0 app.php
file: app.php
imports: |
  <?php
program: |
  const ABSPATH = 'libraries/usr/share/wordpress/', WPINC = 'wp-includes';
  function get_option($name) { return 'UTF-8'; }
  function wp_load_alloptions() { return []; }
  function wp_allowed_protocols() { return ['http', 'https']; }
  function wp_get_mime_types() { return []; }
  function get_allowed_mime_types() { return []; }
  function is_utf8_charset() { return true; }
  function _canonical_charset($name) { return $name; }
  function mbstring_binary_safe_encoding() {}
  function reset_mbstring_encoding() {}
  function get_locale() { return 'en_US'; }
  foreach (['compat', 'utf8', 'plugin', 'http', 'formatting', 'kses'] as $part) @include ABSPATH . WPINC . "/$part.php";
  $inputs = explode("\n", substr(stream_get_contents(STDIN), 0, -1));
  foreach ([CALLS] as $call)
    foreach ($inputs as $x) try { echo strtr((string) $call($x), "\n", ' '), "\n"; } catch (Throwable) { echo "!\n"; }
call: fn($x) => CALL,
app: HANDLERS
handler: |
  function NAME(PDO $db) { $x = $_GET['x']; $y = CALL;
  SINKS
  }
sinks:
  xss: echo TEXT;
  sql_injection: $db->query(TEXT);
  command_injection: system(TEXT);
  path_traversal: unlink(TEXT);
  open_redirect: header('Location:' . TEXT);
text: BEFORE . $y . AFTER
calls:
  - $x
  - htmlspecialchars($x)
  - htmlspecialchars($x, ENT_COMPAT)
  - htmlspecialchars($x, ENT_NOQUOTES)
  - htmlspecialchars($x, ENT_HTML5)
  - htmlentities($x, ENT_QUOTES)
  - strip_tags($x)
  - addslashes($x)
  - addcslashes($x, '%_')
  - urlencode($x)
  - rawurlencode($x)
  - http_build_query(['a' => $x])
  - base64_encode($x)
  - json_encode($x)
  - escapeshellarg($x)
  - escapeshellcmd($x)
  - basename($x)
  - pathinfo($x, PATHINFO_FILENAME)
  - filter_var($x, FILTER_SANITIZE_STRING)
  - filter_var($x, FILTER_SANITIZE_SPECIAL_CHARS)
  - filter_var($x, FILTER_SANITIZE_FULL_SPECIAL_CHARS)
  - filter_var($x, FILTER_SANITIZE_EMAIL)
  - filter_var($x, FILTER_SANITIZE_ENCODED)
  - filter_var($x, FILTER_SANITIZE_ADD_SLASHES)
  - filter_var($x, FILTER_SANITIZE_NUMBER_INT)
  - filter_var($x, FILTER_VALIDATE_IP)
  - filter_var($x, FILTER_VALIDATE_EMAIL)
  - filter_var($x, FILTER_VALIDATE_URL)
  - esc_html($x)
  - esc_attr($x)
  - esc_textarea($x)
  - esc_js($x)
  - esc_url($x)
  - esc_url_raw($x)
  - wp_kses($x, [])
  - tag_escape($x)
  - sanitize_text_field($x)
  - wp_strip_all_tags($x)
  - sanitize_email($x)
  - sanitize_user($x)
  - sanitize_key($x)
  - sanitize_title_with_dashes($x)
  - sanitize_html_class($x)
  - sanitize_sql_orderby($x)
  - sanitize_file_name($x)
  - wp_basename($x)
  - wp_slash($x)
