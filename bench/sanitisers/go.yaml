install: >-
  rm -f go.mod && go mod init sanitisers && go get
  github.com/microcosm-cc/bluemonday@v1.0.27 al.essio.dev/pkg/shellescape@v1.6.1
  github.com/kballard/go-shellquote@95032a82bc51 github.com/lib/pq@v1.12.3
  github.com/cyphar/filepath-securejoin@v0.7.0
run: go run main.go
file: main.go
imports: |
  package main
  import (
    "encoding/json"; "html"; "html/template"; "net"; "net/url"; "os"; "path/filepath"
    "al.essio.dev/pkg/shellescape"
    securejoin "github.com/cyphar/filepath-securejoin"
    shellquote "github.com/kballard/go-shellquote"
    "github.com/lib/pq"
    "github.com/microcosm-cc/bluemonday"
  )
program: |
  import ("fmt"; "io"; "strings")
  func main() {
    all, _ := io.ReadAll(os.Stdin)
    for _, call := range []func(string) string{CALLS} {
      for _, x := range strings.Split(strings.TrimSuffix(string(all), "\n"), "\n") { fmt.Println(call(x)) }
    }
  }
call: func(x string) string { return CALL },
app: |
  import ("database/sql"; "fmt"; "net/http"; "os/exec")
  var db *sql.DB
  HANDLERS
handler: |
  func NAME(w http.ResponseWriter, r *http.Request) { x := r.FormValue("x"); y := CALL
  SINKS
  }
sinks:
  xss: fmt.Fprint(w, TEXT)
  sql_injection: db.Exec(TEXT)
  command_injection: exec.Command("sh", "-c", TEXT)
  path_traversal: os.Remove(TEXT)
  open_redirect: http.Redirect(w, r, TEXT, 302)
text: BEFORE + y + AFTER
calls:
  - x
  - html.EscapeString(x)
  - template.HTMLEscapeString(x)
  - template.HTMLEscaper(x)
  - template.JSEscapeString(x)
  - template.URLQueryEscaper(x)
  - url.QueryEscape(x)
  - url.PathEscape(x)
  - filepath.Base(x)
  - filepath.Ext(x)
  - filepath.Clean("/" + x)
  - net.ParseIP(x).String()
  - func() string { y, _ := json.Marshal(x); return string(y) }()
  - func() string { if filepath.IsLocal(x) { return x }; return "" }()
  - func() string { y, _ := securejoin.SecureJoin("a", x); return y }()
  - bluemonday.StrictPolicy().Sanitize(x)
  - bluemonday.UGCPolicy().Sanitize(x)
  - shellescape.Quote(x)
  - shellquote.Join(x)
  - pq.QuoteLiteral(x)
  - pq.QuoteIdentifier(x)
