library: Angular
language: javascript
inBrowser: true
advice:
  xss: Bind the value without `bypassSecurityTrust…`, so that Angular sanitises it.
types:
  "@angular/core":
    methods:
      inject: { instanceOf: arg0, flows: [] }
      signal: { flows: [] }
  "@angular/core.ElementRef":
    properties:
      nativeElement: { returns: HTMLElement }
  "@angular/core.Renderer2":
    methods:
      setProperty: { when: { at: arg1, is: [innerHTML, outerHTML] }, sink: { kind: xss, at: arg2 } }
  "@angular/common.DOCUMENT, @angular/core.DOCUMENT":
    extends: document
  "@angular/platform-browser.DomSanitizer":
    methods:
      bypassSecurityTrustHtml, bypassSecurityTrustScript: { sink: { kind: xss, at: arg0 } }
      bypassSecurityTrustUrl, bypassSecurityTrustResourceUrl:
        { sink: { kind: xss, at: arg0, context: link, text: '^\x00*$' } }
      sanitize: { sanitises: { markup: true }, tags: safe_scheme }
  "@angular/router.ActivatedRoute, @angular/router.ActivatedRouteSnapshot":
    properties:
      snapshot, parent, firstChild: { returns: "@angular/router.ActivatedRoute" }
      params, queryParams, paramMap, queryParamMap, fragment: { source: { kind: browser, text: true } }
  "@angular/router.Router":
    methods:
      navigate, navigateByUrl: { flows: [] }
  "@angular/common/http.HttpClient":
    methods:
      get: { source: { kind: stored }, outbound: { url: arg0, data: arg1.params } }
      post, put, patch, delete: { flows: [], outbound: { url: arg0, data: arg1 } }
  # An observable stands for the values that it gives.
  any:
    methods:
      subscribe: { flows: this -> arg0(0)|arg0.next(0) }
      toPromise: { flows: this -> return }
  rxjs:
    methods:
      of, from, firstValueFrom, lastValueFrom: { flows: arg0 -> return }
      forkJoin, combineLatest: { flows: arg0 -> return }
  rxjs.Observable:
    transparent: true
