function i(t,e={},...n){let o=document.createElement(t);for(let[s,r]of Object.entries(e))s.startsWith("on")?o.addEventListener(
s.slice(2),r):r!==!1&&r!=null&&o.setAttribute(s,r===!0?"":r);return o.append(...n.flat(1/0).filter(s=>s!=null&&s!==!1)),
o}var ve={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"\
M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11\
v1",done:"m5 13 4 4 10-10"};function L(t){let[e,n]=["svg","path"].map(o=>document.createElementNS("http://www.w3.org/200\
0/svg",o));return e.setAttribute("viewBox","0 0 24 24"),e.setAttribute("class","kb-icon"),e.setAttribute("aria-hidden","\
true"),n.setAttribute("d",ve[t]),e.append(n),e}function Mt(t){return!(t.button||t.ctrlKey||t.metaKey||t.shiftKey||t.altKey)}
function qt(t){return(t.ctrlKey||t.metaKey)&&!t.altKey&&!t.shiftKey&&t.key?.toLowerCase()==="k"}function Pt(t){return t.
isComposing||t.keyCode===229}var _t=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var O="kb-searched";var Ce=/^-|^(AND|OR|NOT)$|^(kind|tag|source|lang):/,ht=new CSSStyleSheet;function jt(t,e){let n=e.split(/\s+/).filter(r=>!Ce.
test(r)),o=n.map(r=>r.replace(/^(name|param):|^["(`]+|[")(`*?]+$/g,"")).filter(r=>n.length===1||r.length>=4||/\P{ASCII}/u.
test(r)),s=[...t.querySelectorAll("mark")].map(r=>r.textContent);try{t.origin===location.origin&&localStorage.setItem(O,
JSON.stringify([...s,...o]))}catch{}}function Bt(t){let e=[];try{e=JSON.parse(localStorage.getItem(O))??[],localStorage.
removeItem(O)}catch{}let n=e.filter(Boolean).sort((a,l)=>l.length-a.length).map(a=>(/^[a-z]/i.test(a)?"(?<![a-z])":"")+a.
replace(/[^\w\P{ASCII}]/gu,"\\$&"));if(!CSS.highlights||(CSS.highlights.delete(O),!n.length))return;let[o,s]=[new RegExp(
n.join("|"),"gi"),new Highlight],r=document.createTreeWalker(t,NodeFilter.SHOW_TEXT);for(let a=r.nextNode();a;a=r.nextNode())
for(let{index:l,0:u}of a.data.matchAll(o)){let d={startOffset:l,endOffset:l+u.length};s.add(new StaticRange({startContainer:a,
endContainer:a,...d}))}CSS.highlights.set(O,s),ht.replaceSync(`::highlight(${O}) { background: #ffe27a; color: #1c2128; \
}`),document.adoptedStyleSheets.includes(ht)||document.adoptedStyleSheets.push(ht)}var Ee={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Search\
ing\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:t=>`${t.toLocaleString("en")} ${t===
1?"result":"results"}`,corrected:(t,e)=>`Corrected to \u201C${e}\u201D: ${t}`,atMost:t=>`Up to ${t}`,nothing:t=>`Nothing\
 matches \u201C${t}\u201D`,others:t=>`${t.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Co\
uld not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"Th\
e site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been upd\
ated since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query c\
annot be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"L\
anguage",status:"Status"},all:t=>`${t}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the cont\
ent",breadcrumb:"Breadcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light an\
d dark",copy:"Copy",copied:"Copied",labels:{api:"API"}},Le={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",
more:"\u66F4\u591A\u7ED3\u679C",moreEntries:"\u66F4\u591A\u6761\u76EE",searching:"\u6B63\u5728\u641C\u7D22\u2026",loading:"\
\u6B63\u5728\u52A0\u8F7D\u2026",retry:"\u91CD\u8BD5",reload:"\u5237\u65B0\u9875\u9762",found:t=>`${t} \u6761\u7ED3\u679C`,
corrected:(t,e)=>`\u5DF2\u6539\u4E3A\u641C\u7D22\u201C${e}\u201D\uFF0C${t}`,atMost:t=>`\u6700\u591A ${t}`,nothing:t=>`\u6CA1\u6709\
\u627E\u5230\u201C${t}\u201D`,others:t=>`\u8FD8\u6709 ${t} \u9879\u2026`,searchFailed:"\u641C\u7D22\u5931\u8D25\u3002",loadFailed:"\
\u52A0\u8F7D\u5931\u8D25",notFound:"\u9875\u9762\u4E0D\u5B58\u5728",failures:{offline:"\u65E0\u6CD5\u8FDE\u63A5\u5230\u7F51\u7AD9\uFF0C\u8BF7\u68C0\u67E5\u7F51\u7EDC\u3002",
timeout:"\u7F51\u7AD9\u54CD\u5E94\u8D85\u65F6\u3002",unavailable:"\u7F51\u7AD9\u672A\u80FD\u63D0\u4F9B\u641C\u7D22\u7D22\u5F15\u3002",
outdated:"\u672C\u9875\u6253\u5F00\u4E4B\u540E\uFF0C\u7F51\u7AD9\u5DF2\u7ECF\u66F4\u65B0\u3002",unknown:"\u6CA1\u6709\u8FD9\u4E2A\u9875\u9762\uFF0C\u5B83\u53EF\u80FD\u5DF2\u88AB\u79FB\u52A8\u6216\
\u5220\u9664\u3002",query:"\u65E0\u6CD5\u7406\u89E3\u8FD9\u4E2A\u67E5\u8BE2\uFF0C\u8BF7\u68C0\u67E5\u7B5B\u9009\u6761\u4EF6\u548C\u67E5\u8BE2\u957F\u5EA6\uFF1A"},
keys:{choose:"\u9009\u62E9",open:"\u6253\u5F00",close:"\u5173\u95ED"},filters:{kind:"\u7C7B\u578B",tag:"\u6807\u7B7E",source:"\
\u6765\u6E90",lang:"\u8BED\u8A00",status:"\u72B6\u6001"},all:t=>`${t}\uFF1A\u5168\u90E8`,home:"\u9996\u9875",tags:"\u6807\u7B7E",
menu:"\u83DC\u5355",readIn:"\u9605\u8BFB\u8BED\u8A00",skip:"\u8DF3\u5230\u6B63\u6587",breadcrumb:"\u5F53\u524D\u4F4D\u7F6E",
onThisPage:"\u672C\u9875\u5185\u5BB9",sectionLink:"\u672C\u8282\u7684\u94FE\u63A5",theme:"\u5207\u6362\u6D45\u8272\u6216\u6DF1\u8272",
copy:"\u590D\u5236",copied:"\u5DF2\u590D\u5236",labels:{api:"API",page:"\u9875\u9762",mapping:"\u6620\u5C04",thread:"\u8BA8\u8BBA",
module:"\u6A21\u5757",class:"\u7C7B",function:"\u51FD\u6570",method:"\u65B9\u6CD5",property:"\u5C5E\u6027",attribute:"\u5C5E\u6027",
operator:"\u7B97\u5B50",envvar:"\u73AF\u5883\u53D8\u91CF",Mappings:"\u6620\u5C04","Review comments":"\u8BC4\u5BA1\u610F\u89C1",
Deprecated:"\u5DF2\u5F03\u7528","All signatures":"\u5168\u90E8\u7B7E\u540D","Whole signature":"\u5B8C\u6574\u7B7E\u540D",
History:"\u7248\u672C\u5386\u53F2",Incomplete:"\u5185\u5BB9\u4E0D\u5B8C\u6574","It has no documentation.":"\u5B83\u6CA1\u6709\u6587\u6863\u3002",
Parameters:"\u53C2\u6570",Name:"\u540D\u79F0",Type:"\u7C7B\u578B",Default:"\u9ED8\u8BA4\u503C",Meaning:"\u542B\u4E49",Action:"\
\u5904\u7406",Note:"\u8BF4\u660E",Example:"\u793A\u4F8B","Part of":"\u6240\u5C5E","Inherits from":"\u7EE7\u627F\u81EA","\
Instance of":"\u6240\u5C5E\u7C7B\u578B",See:"\u53C2\u89C1",Members:"\u6210\u5458","Inherited members":"\u7EE7\u627F\u7684\u6210\u5458",
Translations:"\u8BD1\u6587","Discussed in":"\u76F8\u5173\u8BA8\u8BBA",Discusses:"\u8BA8\u8BBA\u7684\u9875\u9762","Names \
these APIs":"\u63D0\u5230\u7684 API","Mentioned by":"\u63D0\u5230\u5B83\u7684\u9875\u9762",Source:"\u6765\u6E90",Online:"\
\u5728\u7EBF\u9875\u9762","Also named":"\u522B\u540D",Category:"\u5206\u7C7B",Tags:"\u6807\u7B7E",Number:"\u7F16\u53F7",
Supersedes:"\u5B83\u53D6\u4EE3\u4E86",Superseded:"\u5DF2\u88AB\u53D6\u4EE3",proposed:"\u63D0\u8BAE\u4E2D",accepted:"\u5DF2\u63A5\u53D7",
rejected:"\u5DF2\u62D2\u7EDD",deprecated:"\u5DF2\u5F03\u7528",superseded:"\u5DF2\u88AB\u53D6\u4EE3",Status:"\u72B6\u6001",
Authors:"\u4F5C\u8005",Date:"\u65E5\u671F","Other versions":"\u5176\u4ED6\u7248\u672C",same:"\u76F8\u540C",rename:"\u6539\u540D",
rewrite:"\u6539\u5199",drop:"\u5220\u9664",unsupported:"\u4E0D\u652F\u6301","keep the default":"\u4FDD\u6301\u9ED8\u8BA4",
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},c={};function Dt(t){Object.assign(c,t.toLowerCase().startsWith("zh")?Le:Ee)}function k(t){
return Object.hasOwn(c.labels,t)?c.labels[t]:t}function I(t){return{en:"English",zh:"\u4E2D\u6587","zh-hant":"\u7E41\u9AD4\u4E2D\u6587",
ja:"\u65E5\u672C\u8A9E",ko:"\uD55C\uAD6D\uC5B4"}[t]??t}function Ht(t,e,n,o){let s=[i("span",{class:"kb-kind"},k(t.status??t.type??t.kind)),i("span",{class:t.name?"kb-title kb-\
name":"kb-title"},t.name??t.title),t.section&&i("span",{class:"kb-section"},` \u203A ${t.section}`)],r=t.kind==="page"&&
t.categories[0]?.slice(1).filter(l=>l!==t.title).join(" \u203A "),a=({currentTarget:l})=>jt(l,o);return i("a",{class:"kb\
-hit",id:`kb-hit-${n}`,role:"option",tabindex:-1,href:e,onclick:a,onauxclick:a},i("span",{class:"kb-head"},s),r&&i("span",
{class:"kb-trail"},r),i("span",{class:"kb-snippet",lang:t.lang},$e(t.snippet,t.highlights)))}function $e(t,e){let n=[...t],
o=[],s=0;for(let[r,a]of e)o.push(n.slice(s,r).join(""),i("mark",{},n.slice(r,a).join(""))),s=a;return[...o,n.slice(s).join(
"")]}function Ut(t){return t.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var Te={400:"query",404:"unknown",
409:"unknown",422:"query"};function K(t,e,n=Te[e]??"unavailable"){return Object.assign(new Error(t),{status:e,code:n})}var W=150,Ae=15e3,D,Ft,dt=0;function x(){return D||(D=Oe().then(t=>t.open()),D.catch(()=>{D=void 0})),D}async function Oe(){
let t=new URL(dt?`kb-search.js?try=${dt}`:"kb-search.js",import.meta.url);return Ft??=await new Promise((e,n)=>{let o=s=>n(
K(`${t} did not load.`,void 0,s));setTimeout(o,Ae,"timeout"),import(t).then(e,()=>o("offline"))}).catch(e=>{throw dt++,e}),
Ft}function N(t){return t.code==="query"?[c.failures.query," ",i("span",{lang:"en"},t.message)]:(console.warn(t),[c.failures[t.
code]??c.failures.unavailable])}function V(t,e){if(t.code==="query"||t.code==="unknown")return null;let[n,o]=t.code==="o\
utdated"?[c.reload,()=>location.reload()]:[c.retry,e];return i("button",{class:"kb-retry",type:"button",onclick:o},n)}var z=["kind","tag","source","lang","status"],Ie=/["()]|\b(OR|AND|NOT)\b/,Kt=/(?<!\S)(kind|status):(\w+)(?!\S)/g;function H(t){
let e={};for(let[,n,o]of Ie.test(t)?[]:t.matchAll(Kt))e[n]=[...e[n]??[],o.toLowerCase()];return e}function pt(t,e,n){return H(
t)[e]?`${t.replace(Kt,(s,r)=>r===e?"":s)} ${n?`${e}:${n}`:""}`.replace(/\s+/g," ").trim():t}async function Wt(t,e,n){let o=async r=>{
let a={...n,[r]:void 0,limit:0,facets:!0},{facets:l}=await t.search(pt(e,r)||e,a);return[r,l[r]]},s=z.filter(r=>n[r]||H(
e)[r]);return Object.fromEntries(await Promise.all(s.map(o)))}function Vt(t,e,n,o){let s=t.querySelector(":focus")?.name,
r=z.map(a=>{let l=[n[a]??[]].flat(),u=l.filter(h=>!e[a][h]).map(h=>[h,0]),d=Object.entries({...e[a],...Object.fromEntries(
u)});if(!l.length&&a!==s&&d.length<(["tag","status"].includes(a)?1:2))return null;let y={lang:I,kind:k,status:k}[a]??String,
p=d.map(([h,b])=>i("option",{value:h,selected:h===l[0]},`${y(h)} (${b})`));l.length>1&&p.push(i("option",{selected:!0,disabled:!0},
l.map(y).join(", ")));let f=h=>o(a,h.target.value||void 0),m={name:a,class:l.length>0&&"kb-chosen","aria-label":c.filters[a],
onchange:f};return i("select",m,i("option",{value:""},c.all(c.filters[a])),p)});t.replaceChildren(...r.filter(Boolean)),
s&&t.querySelector(`[name=${s}]`).focus()}var zt=10,G=100,Ne=100,J=class{filters={};#e;#s;#o;#a;#t=!1;#r=-1;#c=0;#l;#h;#u;#d=i("p",{class:"kb-status",role:"status"});#i=i(
"div",{class:"kb-filters"});#n=i("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#p=i("button",{class:"kb\
-more",type:"button",hidden:!0,onclick:()=>this.#S()});constructor({onSearch:e,onExtend:n,reading:o,linkOf:s=(r,a)=>r.link(
a)}){this.#o=o,this.#a=s,this.#e=e,this.#s=n,this.input=i("input",{class:"kb-input",type:"search",role:"combobox",placeholder:c.
search,autocomplete:"off",autocapitalize:"off",spellcheck:"false",enterkeyhint:"go","aria-label":c.search,"aria-autocomp\
lete":"list","aria-controls":"kb-hits","aria-expanded":"false",oninput:a=>a.isComposing?this.#f():this.#w(),oncompositionend:()=>this.#w(),
onkeydown:a=>this.#E(a)});let r=i("div",{class:"kb-bar"},this.#d,this.#i);this.results=i("div",{class:"kb-results"},r,this.#n,
this.#p),addEventListener("online",()=>this.#i.querySelector(".kb-retry")&&this.show())}get query(){return this.input.value.
trim()}show(e=zt){return this.#f(),this.#u=this.#k(0,e),this.#u}cancel(){this.#t=!1}clear(){this.#f(),this.#c++,this.#y(),
this.#m([],0,""),this.#i.replaceChildren()}#g(){return this.#e?.(),this.show()}#w(){this.#f(),this.#l=setTimeout(()=>this.#g(),
Ne)}#f(){clearTimeout(this.#l),this.#l=void 0}async#S(){if(this.results.ariaBusy==="true")return;let e=this.#n.children.
length;this.input.focus({preventScroll:!0}),await this.#k(e,zt)&&(this.#b(Math.min(e,this.#n.children.length-1)),this.#s?.(
this.#n.children.length))}async#k(e,n){let{query:o,filters:s}=this;if(!o)return this.clear();let r=++this.#c,a=[...this.#n.
children].slice(0,e);this.#v(a);try{let l=await x(),[u,d]=await Promise.all([Re(l,o,{...s,reading:this.#o()},e,n),e||Wt(
l,o,s)]);if(r!==this.#c)return!1;this.#y();let y=u.hits.map((f,m)=>Ht(f,this.#a(l,f),e+m,o));this.#m([...a,...y],u.total,
Me(u,o)),this.#i.querySelector(".kb-retry")?.remove();let p={...s,...H(o)};return e||Vt(this.#i,{...u.facets,...d},p,(...f)=>this.#x(
...f)),!0}catch(l){return r===this.#c&&this.#C(l,a,n),!1}}#x(e,n){this.filters={...this.filters,[e]:H(this.query)[e]?void 0:
n},this.input.value=pt(this.query,e,n),this.#g()}#v(e){this.results.ariaBusy="true",this.#h??=setTimeout(()=>{this.#m(e,
0,i("span",{class:"kb-spinner"}),c.searching),!e.length&&!this.#i.matches(":focus-within")&&this.#i.replaceChildren()},W),
!e.length&&this.#i.querySelector(".kb-retry")&&this.#i.replaceChildren()}#y(){clearTimeout(this.#h),this.#h=void 0,this.
results.ariaBusy="false"}#C(e,n,o){this.#y(),this.#m(n,0,c.searchFailed," ",...N(e));let s=()=>{this.input.focus(),this.
show(n.length+o)};this.#i.replaceChildren(V(e,s)??""),this.#d.scrollIntoView({block:"nearest"})}#m(e,n,...o){let s=e[0]!==
this.#n.firstChild;this.#n.replaceChildren(...e),this.#n.hidden=!e.length,this.#n.ariaLabel=c.results,this.#d.replaceChildren(
...o),this.#p.hidden=e.length>=n,this.#p.textContent=c.more,this.input.ariaExpanded=e.length>0,s&&(this.#b(e.length?0:-1,
!1),this.results.scrollTop=0)}#b(e,n=!0){this.#r=e;for(let[s,r]of[...this.#n.children].entries())r.ariaSelected=s===e;let o=this.#n.
children[e];o?this.input.setAttribute("aria-activedescendant",o.id):this.input.removeAttribute("aria-activedescendant"),
n&&o?.scrollIntoView({block:"nearest"})}async#E(e){if(Pt(e))return;this.#t=e.key==="Enter";let n=this.#n.children.length,
o={ArrowDown:1,ArrowUp:-1}[e.key];o&&n?(e.preventDefault(),this.#r+o===n&&!this.#p.hidden?await this.#S():this.#b((this.#r+
o+n)%n)):e.key==="Enter"&&(e.preventDefault(),await(this.#l||!n&&this.results.ariaBusy!=="true"?this.#g():this.#u)&&this.#t&&
this.#n.children[this.#r]?.click())}};async function Re(t,e,n,o,s){let r=Array.from({length:Math.ceil(s/G)},(l,u)=>{let[
d,y]=[o+u*G,Math.min(G,s-u*G)];return t.search(e,{...n,limit:y,offset:d,facets:!d})}),a=await Promise.all(r);return{...a[0],
hits:a.flatMap(({hits:l})=>l)}}function Me({total:t,corrected:e,approximate:n},o){if(!t)return c.nothing(o);let s=n?c.atMost(
c.found(t)):c.found(t);return e?c.corrected(s,e):s}var R=document.documentElement,ft=new Map,$=R.dataset.languages.split(" ").filter(Boolean);function mt(t){try{return localStorage.
getItem(`kb-${t}`)??ft.get(t)}catch{return ft.get(t)}}function Gt(t,e){try{localStorage.setItem(`kb-${t}`,e)}catch{ft.set(
t,e)}}function v(){return $.includes(mt("language"))?mt("language"):""}function Z(){let t=e=>/^zh-(hant|tw|hk|mo)/i.test(
e)?["zh-hant"]:[];return[v(),...navigator.languages].flatMap(e=>[...t(e),e.split("-")[0]])}function w(){return Z().find(
t=>$.includes(t))??$[0]}function Jt(t){Gt("language",t),Y()}function Zt(){let t=R.style.colorScheme?R.style.colorScheme===
"dark":matchMedia("(prefers-color-scheme: dark)").matches;Gt("theme",t?"light":"dark"),Y()}function Y(){R.lang=Z().find(
t=>t==="en"||t==="zh")??"en",R.style.colorScheme=mt("theme")??"",Dt(R.lang)}async function X(t){return(await x().then(n=>n.tree(t,{limit:0,lang:w()})).catch(()=>({path:t}))).path}function C(t,...e){
let n=`?${new URLSearchParams(t.map(o=>["category",o]))}`;return i("a",{href:n},e.length?e:t.at(-1))}function Q(t){return t.
branch==="mapping"&&t.path.length===1?k(t.title):t.title}function tt(t,e=t.name??t.title){return i("a",{href:`?${new URLSearchParams(
{entry:t.id})}`},e)}function U(t){let e=t.map((o,s)=>i("li",{},C(t.slice(0,s+1)))),n=i("li",{},i("a",{href:"?"},c.home));
return i("nav",{class:"trail","aria-label":c.breadcrumb},i("ol",{},n,e))}var qe=400,nt=document.querySelector("main"),st=!1,gt;history.scrollRestoration="manual";function M(t){history.replaceState(
{...history.state,...t},"")}function ot(){if(clearTimeout(gt),gt=void 0,!st)return;let t=Yt().map(e=>e.ariaSelected==="t\
rue");M({scrolled:scrollY,unfolded:yt().map(e=>e.open),opened:t})}function yt(){return[...nt.querySelectorAll("details")]}
function Yt(){return[...nt.querySelectorAll("[role=tab]")]}function rt(){ot(),st=!1}function et(){try{return decodeURIComponent(
location.hash.slice(1))}catch{return location.hash.slice(1)}}function q(){let{scrolled:t,unfolded:e,opened:n}=history.state??
{};for(let[s,r]of yt().entries())r.open=e?.[s]??r.open;for(let[s,r]of Yt().entries())n?.[s]&&r.click();let o=t===void 0&&
et()&&nt.querySelector(`#${CSS.escape(et())}`);if(o){for(let s of yt())s.open||=s.contains(o);o.dispatchEvent(new Event(
"kb-reveal",{bubbles:!0})),o.scrollIntoView()}else scrollTo(0,t??0);st=!0,M({language:v()})}addEventListener("scroll",()=>{
gt??=setTimeout(ot,qe)});addEventListener("popstate",()=>{st=!1});addEventListener("beforeunload",ot);nt.addEventListener(
"toggle",ot,!0);var bt=100,Xt=12,Pe=12,_e=6;function T(t){return t.filter(e=>e.count)}function wt(t){return[C(t.path)," ",i("small",{},t.
count.toLocaleString("en"))]}function je(t){let e=T(t.children),n=e.slice(0,_e).map(s=>C(s.path));e.length>n.length&&n.push(
C(t.path,c.others(e.length-n.length)));let o=n.map(s=>i("li",{},s));return i("li",{},i("p",{},wt(t)),i("ul",{},o))}function St(t,e=1/0){
let n=T(t),o=n.filter(u=>T(u.children).length),s=new Set(o.sort((u,d)=>d.count-u.count).slice(0,e)),r=n.filter(u=>s.has(
u)).map(je),a=n.filter(u=>!s.has(u)).map(u=>i("li",{},wt(u)));return[i("ul",{class:"categories"},r),i("ul",{class:"chips"},
a)].filter(u=>u.children.length)}function Qt(t){let e=t.type&&i("small",{},k(t.type)),n=i("li",{},tt(t)," ",e,i("span",{},
t.summary));return n.classList.toggle("named",!!t.name),n}async function Be(t,e){let{entries:n}=await t.tree(e.path,{limit:Xt+
1,lang:w()}),o=n.slice(0,Xt).map(Qt);return n.length>o.length&&o.push(i("li",{},C(e.path,`${c.moreEntries}\u2026`))),[i(
"h2",{},C(e.path,Q(e))," ",wt(e).at(-1)),St(e.children,Pe),o.length>0&&i("ul",{class:"entries columns"},o)]}async function te(t,e){
let n=T((await t.tree([],{lang:w()})).categories),o=n.filter(a=>a.branch==="tag"),s=await Promise.all(n.filter(a=>!o.includes(
a)).map(a=>Be(t,a))),r=o.length>0&&[i("h2",{},c.tags),St(o)];return{nodes:[i("div",{class:"view wide"},i("h1",{},e),s,r)]}}
async function ee(t,e){let n=s=>s.filter(({branch:r})=>r==="tag").flatMap(r=>[r,...n(r.children)]),o=n((await t.tree()).
categories).find(({slug:s,title:r})=>(s??r)===e);if(!o)throw K(`there is no tag "${e}".`,404);return kt(t,o.path)}async function kt(t,e){
let n=i("ul",{class:"entries"}),o=i("p",{role:"alert"}),s=i("button",{class:"kb-more",type:"button",onclick:a},c.moreEntries);
async function r(){let m={limit:bt+1,offset:n.children.length,lang:w()},h=await t.tree(e,m);return n.append(...h.entries.
slice(0,bt).map(Qt)),s.hidden=h.entries.length<=bt,h}async function a(){s.ariaBusy!=="true"&&(s.ariaBusy="true",s.replaceChildren(
i("span",{class:"kb-spinner"}),c.loading),o.replaceChildren(),await r().catch(m=>o.append(...N(m))),n.isConnected&&M({shown:n.
children.length}),s.ariaBusy="false",s.textContent=o.textContent?c.retry:c.moreEntries)}let l=history.state?.shown??0,u=await r();
for(;n.children.length<l&&!s.hidden;)await r();let d=u.path.at(-1),y=[U(u.path.slice(0,-1)),i("h1",{},d)],p=u.introduction&&
i("p",{class:"lead"},u.introduction),f=i("div",{class:"view wide"},y,p,St(u.categories),n,o,s);return{title:d,nodes:[f],
place:{paths:[u.path]}}}var De=3,He=120,Ue=/^(id|_)\d+$/,xt=matchMedia("(min-width: 1200px)"),P=[];function ne(t){let e=n=>t.querySelector(`#${CSS.
escape(n)}`);for(let n of t.querySelectorAll("h2, h3, h4, h5, h6")){let o=n.id&&e(n.id)===n;if(o&&!Ue.test(n.id))continue;
o&&n.prepend(i("span",{id:n.id}));let s=Ut(n.textContent);n.removeAttribute("id");let r=s;for(let a=2;e(r);a++)r=`${s}-${a}`;
n.id=r}}function se(t){if(P=[...t.querySelectorAll("h2, h3, h4")].filter(s=>!s.closest("details, .comment, .tabs")).map(
s=>{let r=`#${encodeURIComponent(s.id)}`,a=i("a",{href:r,class:s.localName},s.textContent);return s.append(i("a",{class:"\
anchor",href:r,tabindex:-1,title:c.sectionLink,"aria-hidden":"true"})),{heading:s,link:a}}),P.length<De)return;let n=P.map(
({link:s})=>i("li",{},s)),o=i("details",{},i("summary",{},c.onThisPage),i("ul",{},n));t.append(i("nav",{class:"contents",
"aria-label":c.onThisPage},o)),ce()}function oe(){let t=P.map(({heading:e})=>e).filter(e=>e.isConnected&&!e.querySelector(
".label"));return{headings:t,levels:t.map(e=>e.localName).join()}}function re(t){return t.getBoundingClientRect().top<He}
function ie(){let{headings:t,levels:e}=oe();return{levels:e,place:t.findLastIndex(re)}}function ae(t){let{headings:e,levels:n}=oe(),
o=n===t?.levels&&e[t.place];return o?`#${encodeURIComponent(o.id)}`:""}function ce(){let t=document.querySelector(".cont\
ents");t&&(t.firstChild.open=xt.matches,document.querySelector(xt.matches?".view":"h1").after(t))}addEventListener("scro\
ll",()=>{let t=P.findLast(({heading:e})=>re(e));for(let e of P)e.link.ariaCurrent=e===t?"location":null});xt.addEventListener(
"change",ce);var Fe=5e4,Ke=1500,We=[[/^ *>>>(?: |$)/m,/^ *>>> ?/,/^ *\.\.\.(?: |$)/],[/^In \[\d+\]: /m,/^In \[\d+\]: ?/,/^ +\.{3,}: ?/],
[/^(?:\s*#.*\n)*\s*(?:\([\w.-]+\) )?\$ /,/^ *(?:\([\w.-]+\) )?\$ /,/^> /]],it=/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/,
vt=/\b(?:0x[\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?)\b/,le=/\b[A-Za-z_]\w*(?=\()/,ue=/(?<!\S)#.*/,Ct=t=>new RegExp(`\
(?<![\\w.-])(?:${t.replaceAll(" ","|")})(?![\\w-])`),Ve=[[/^(py(thon\d?|con)?|ipython\d?|signature)$/,{output:/(?<=^(?:>>>|\.\.\.).*\n)(?:(?!>>>|\.\.\.).*\n?)+/,
prompt:/^(?:>>>|\.\.\.)(?: |$)/,comment:/#.*/,string:new RegExp(`"""[^]*?"""|'''[^]*?'''|${it.source}`),keyword:Ct("and \
as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlo\
cal not or pass raise return try while with yield"),number:new RegExp(`${vt.source}|\\b(?:None|True|False)\\b`),call:new RegExp(
`^ *@[\\w.]+|${le.source}`)}],[/^(c|cc|cpp|c\+\+|cu|cuda|cs|csharp|go|java|js|javascript|jsx|ts|typescript|rust|proto|protobuf)$/,
{comment:/(?<!:)\/\/.*|\/\*[\s\S]*?\*\//,string:it,keyword:new RegExp(`^ *# *\\w+|${Ct("async auto await bool break case\
 catch class const continue double else enum export float fn for func function if impl import int let message namespace \
new private public return static struct switch template throw try typename use using var virtual void while").source}`),
number:vt,call:le}],[/^(sh|bash|zsh|shell|console|shell-session|dockerfile)$/,{prompt:/^\$ /,comment:ue,string:it,keyword:Ct(
"if then else fi for do done while case esac export"),number:/\$\{?\w+\}?/,call:/(?<= )--?[A-Za-z][\w-]*/}],[/^(ya?ml|json5?|toml|ini|cfg)$/,
{comment:ue,call:/"[^"\n]*"(?=:)|(?<=^[ -]*)[\w.][\w.-]*(?=:\s| ?=)/,keyword:/^\[.*\]$/,string:it,number:new RegExp(`${vt.
source}|\\b(?:true|false|null)\\b`)}]].map(([t,e])=>{let n=Object.entries(e).map(([o,s])=>`(?<${o}>${s.source})`);return{
names:t,tokens:new RegExp(n.join("|"),"gm")}});function he(t){let e=t.textContent,n=t.dataset.language?.toLowerCase()??(/^>>> /m.
test(e)?"pycon":""),o=e.length<Fe&&Ve.find(({names:r})=>r.test(n));o&&ze(t,[...e.matchAll(o.tokens)]);let s=i("div",{class:"\
code"});t.replaceWith(s),s.append(t),s.append(Ze(t.dataset.copy??Ge(e)))}function ze(t,e){let[n,o]=[document.createTreeWalker(
t,NodeFilter.SHOW_TEXT),[]];for(;n.nextNode();)o.push(n.currentNode);let[s,r]=[0,0];for(let a of o){let[l,u]=[[],s+a.length],
d=0;for(;e[r]?.index<u;r++){let{index:y,groups:p,0:f}=e[r],[m,h]=[Math.max(y-s,0),y-s+f.length],b=Object.keys(p).find(B=>p[B]!==
void 0);if(l.push(a.data.slice(d,m),i("span",{class:`code-${b}`},a.data.slice(m,h))),d=h,s+h>u)break}a.replaceWith(...l,
a.data.slice(d)),s=u}}function Ge(t){let[,e,n]=We.find(([a])=>a.test(t))??[];if(!e)return t;let o=t.split(`
`),s=o.splice(0,o.findIndex(a=>e.test(a))),r=!1;for(let a of o){let l=s.at(-1)?.endsWith("\\")||s.join(`
`).split('"""').length%2===0;r=e.test(a)||r&&(n.test(a)||l),(r||!a.trim())&&s.push(a.replace(e.test(a)?e:n,""))}return s.
join(`
`).replace(/^\n+|\s+$/g,"")}async function Je(t){if(navigator.clipboard)return navigator.clipboard.writeText(t);let e=i(
"textarea",{readonly:!0,style:"position: fixed; top: 0; opacity: 0"},t);document.body.append(e),e.select(),document.execCommand(
"copy"),e.remove()}function Ze(t){let e=i("button",{class:"tool",type:"button",onclick:o}),n=(s,r)=>{e.title=e.ariaLabel=
s,e.replaceChildren(L(r))};async function o(){await Je(t),n(c.copied,"done"),setTimeout(n,Ke,c.copy,"copy")}return n(c.copy,
"copy"),e}var Et='.admonition[data-kind="tab"]';function de(t){for(let e of t.querySelectorAll(`${Et}:not(${Et} + *)`)){let n=[e];
for(;n.at(-1).nextElementSibling?.matches(Et);)n.push(n.at(-1).nextElementSibling);n.length>1&&Ye(n)}}function Ye(t){let e=t.
map((s,r)=>{let a=s.querySelector(":scope > .kind");return a?.remove(),s.ariaLabel=a?.textContent??String(r+1),s.className=
"",s.role="tabpanel",s.addEventListener("kb-reveal",()=>n(r)),i("button",{type:"button",role:"tab",onclick:()=>n(r),onkeydown:u=>{
let d={ArrowRight:1,ArrowLeft:-1}[u.key];d&&n((r+d+e.length)%e.length).focus()}},s.ariaLabel)});function n(s){for(let[r,
a]of e.entries())a.ariaSelected=r===s,a.tabIndex=r===s?0:-1,t[r].hidden=r!==s;return e[s]}let o=i("div",{class:"tabs"},i(
"div",{role:"tablist"},e));t[0].before(o),o.append(...t),n(0)}async function Lt(t,e,n,o){let s=await t.entry(e),r=i("template");r.innerHTML=s.html;let{content:a}=r,l=[...a.querySelectorAll(
"section.text")],u=l.filter(S=>o&&S.querySelector(`#${CSS.escape(o)}`)),d=(S,Se)=>Se.map(ke=>S.find(xe=>xe.lang===ke)).find(
Boolean),y=Z(),p=d(l,[n])??d(u,y)??u[0]??d(l,y)??l[0],f=n??(u.length?"":v()),m=p?.lang!==f&&a.querySelector(`a[hreflang=\
"${CSS.escape(f)}"]`);if(m)return Lt(t,new URLSearchParams(m.getAttribute("href")).get("entry"),f);let h=l.length>1||a.querySelector(
"a[hreflang]");l.length>1&&Xe(a,s,l,p);let b=i("article",{},a);ne(b);let B=o&&b.querySelector(`#${CSS.escape(o)}`),ye=B?
`#${encodeURIComponent((B.closest("h2, h3, h4, h5, h6")??B).id)}`:"",be=`?${new URLSearchParams({entry:s.id,...h&&p&&{lang:p.
lang}})}${ye}`;for(let S of b.querySelectorAll(".label"))S.textContent=k(S.textContent),S.lang=document.documentElement.
lang;for(let S of b.querySelectorAll("pre"))he(S);de(b);let Nt=s.categories[0]??[],Rt=U(Nt);$.length>1&&X(Nt).then(S=>Rt.
replaceWith(U(S)));let we=[i("div",{class:"view"},Rt,b)];return{title:s.name??s.title,nodes:we,address:be,place:{paths:s.
categories,entry:s},onShown:()=>se(b)}}function Xe(t,e,n,o){let s=n.map(({lang:r})=>{let a=`?${new URLSearchParams({entry:e.
id,lang:r})}`;return i("a",{href:a,lang:r,hreflang:r,"aria-current":r===o.lang&&"true"},I(r))});o.before(i("nav",{class:"\
languages","aria-label":c.filters.lang},s));for(let r of t.querySelectorAll("section.text, [data-lang]"))(r.dataset.lang??
r.lang)!==o.lang&&r.remove()}var F=document.querySelector("header"),Qe=F.querySelector(".home");function pe(t,e,n){let o=F.querySelector("select:focu\
s");t.placeholder=t.ariaLabel=c.search,F.replaceChildren(i("a",{class:"skip",href:"#",onclick:tn},c.skip),e.button(),Qe,
i("div",{class:"kb-field",role:"search"},L("search"),t,en()),i("div",{class:"settings"},$.length>1&&nn(n),sn())),o&&F.querySelector(
"select").focus()}function tn(t){t.preventDefault(),document.querySelector("main").focus()}function en(){return i("kbd",
{"aria-hidden":"true"},_t)}function nn(t){let e=$.map(o=>i("option",{value:o,lang:o,selected:o===w()},I(o))),n=o=>t(o.target.
value);return i("select",{"aria-label":c.readIn,onchange:n},e)}function sn(){let t={class:"tool",type:"button",title:c.theme,
"aria-label":c.theme};return i("button",{...t,onclick:Zt},L("theme"))}document.addEventListener("keydown",t=>{if(!(t.key===
"/"&&!t.ctrlKey&&!t.metaKey&&!t.target.matches("input, select"))&&!qt(t))return;t.preventDefault();let n=F.querySelector(
"input");n.focus(),n.select()});var $t=40,at=matchMedia("(max-width: 899px)"),fe=new Set,Tt,ct=class{root=i("nav",{class:"sidebar",id:"kb-sidebar"});#e;#s;#o;#a=0;constructor(){
let e=()=>{this.root.popover=at.matches?"auto":null,this.show(this.#o)};this.root.popover=at.matches?"auto":null,this.root.
addEventListener("toggle",()=>this.show(this.#o)),at.addEventListener("change",e),addEventListener("focus",()=>this.#t())}button(){
this.root.ariaLabel=c.menu;let e={class:"tool menu",type:"button",popovertarget:this.root.id,"aria-label":c.menu};return i(
"button",e,L("menu"))}close(){this.root.matches(":popover-open")&&this.root.hidePopover()}reset(){this.#e=void 0}async show(e){
if(this.#o=e,at.matches&&!this.root.matches(":popover-open"))return;let n=++this.#a,o=await this.#r(),[s,r]=[o,void 0],a=h=>o.
some(b=>b.has(h)),l=(e?.paths??[]).map(h=>a(h)?h:X(h)),u=(await Promise.all(l)).filter(a),d=u.find(h=>JSON.stringify(h)===
Tt)??u[0]??[],y=[];for(let h of d)r=s.find(b=>b.title===h),s=r.open(),y.push(r.loading);if(await Promise.all(y),n!==this.#a)
return;Tt=JSON.stringify(d),this.#t(),this.root.querySelector("[aria-current]")?.removeAttribute("aria-current");let p=e?.
entry?r?.linkTo(e.entry):r?.link;if(!p)return;p.ariaCurrent="page";let[f,m]=[p.getBoundingClientRect(),this.root.getBoundingClientRect()];
(f.top<m.top||f.bottom>m.bottom)&&(this.root.scrollTop+=f.top-m.top-m.height/3)}async#t(){let e=await x().then(n=>n.version()).
catch(()=>this.#s);e!==this.#s&&(this.#s=e,this.reset(),this.show(this.#o))}#r(){return this.#e??=(async()=>{let e=await x();
this.#s=await e.version();let{categories:n}=await e.tree([],{lang:w()}),o=T(n).map(l=>new At(l)),[s,r]=[!0,!1].map(l=>o.
filter(u=>u.isTag===l)),a=l=>i("ul",{},l.map(({item:u})=>u));return this.root.replaceChildren(a(r),...s.length?[i("p",{},
c.tags),a(s)]:[]),r.length===1&&r[0].open(),o})().catch(()=>(this.reset(),[])),this.#e}},At=class t{#e;#s;#o=new Map;#a=new Set;#t=i(
"ul");#r=i("div",{hidden:!0});#c;constructor(e){this.#e=e,this.title=e.title,this.isTag=e.branch==="tag",this.link=C(e.path,
Q(e));let n=()=>this.#r.hidden?this.open():this.#u(!1),o={type:"button","aria-label":e.title,"aria-expanded":"false",onclick:n};
this.#c=i("button",o,L("open")),this.item=i("li",{},i("div",{class:"row"},this.link,this.#c),this.#r),this.#t.addEventListener(
"click",()=>{Tt=JSON.stringify(e.path)}),fe.has(JSON.stringify(e.path))&&this.open()}has([e,...n],o=this.#e){return o.title===
e&&(!n.length||T(o.children).some(s=>this.has(n,s)))}open(){if(!this.#s){this.#s=T(this.#e.children).map(n=>new t(n));let e=i(
"ul",{},this.#s.map(({item:n})=>n));this.#r.append(...this.#e.branch==="module"?[e,this.#t]:[this.#t,e])}return this.loading??=
this.#d(),this.#u(!0),this.#s}linkTo(e){return this.#o.has(e.id)||this.#t.insertBefore(this.#l(e),this.#t.querySelector(
".rest")),this.#o.get(e.id)}#l(e){let n=tt(e,e.kind==="api"?this.#h(e):void 0);return e.name&&(n.title=e.name),this.#o.set(
e.id,n),i("li",{},n)}#h({name:e,type:n}){let[o,s,r]=e.split(/(\.|::|\b#\b)/).reverse();return r?(n==="class"&&this.#a.add(
o),r===this.title||this.#a.has(r)?/^[A-Z]/.test(r)?s+o:o:n==="method"||n==="property"?r+s+o:o):e}#u(e){this.#r.hidden=!e,
this.#c.ariaExpanded=e,fe[e?"add":"delete"](JSON.stringify(this.#e.path))}async#d(){let{path:e}=this.#e,n=i("li",{class:"\
rest"},C(e,`${c.moreEntries}\u2026`));this.#t.replaceChildren(i("li",{class:"rest"},i("span",{class:"kb-spinner"})));try{
let{entries:o}=await(await x()).tree(e,{limit:$t+1,lang:w()}),s=o.slice(0,$t).map(r=>this.#l(r));this.#t.replaceChildren(
...s,...o.length>$t?[n]:[])}catch{this.#t.replaceChildren(n),this.loading=void 0}}};Y();var lt=document.title,E=document.querySelector("main"),g=new J({onSearch:rn,onExtend:t=>M({shown:t}),reading:w,linkOf:on}),
j=new ct,ut,_=0;function on(t,e){let n=!g.filters.lang&&v();return t.link(n&&n!==e.lang?{...e,lang:n,url:null}:e)}function Ot({
title:t,nodes:e,onShown:n}){document.title=t?`${t} \xB7 ${lt}`:lt,E.replaceChildren(...e),n?.()}function me(){ut=location.
search,_++,E.ariaBusy="false",g.results.isConnected?document.title=`${g.query} \xB7 ${lt}`:Ot({title:g.query,nodes:[i("h\
1",{class:"unseen"},c.results),g.results]})}function rn(){let t=new URLSearchParams(location.search).has("q");if(!g.query&&
!t)return;let e=Object.entries({q:g.query,...g.filters}).flatMap(([n,o])=>[o??[]].flat().map(s=>[n,s]));if(rt(),history[t?
"replaceState":"pushState"](null,"",`?${new URLSearchParams(g.query?e:[])}`),!g.query)return void A();me(),q()}async function an(t){
try{let e=await x();return t.has("entry")?await Lt(e,t.get("entry"),t.get("lang"),et()):t.has("tag")?await ee(e,t.get("t\
ag")):await(t.has("category")?kt(e,t.getAll("category")):te(e,lt))}catch(e){let n=e.code==="unknown"?c.notFound:c.loadFailed,
o=V(e,A)??i("a",{href:"?"},c.home),s=[i("h1",{},n),i("p",{role:"alert"},N(e)),o];return{title:n,nodes:[i("div",{class:"v\
iew"},s)],hasFailed:!0}}}async function A({section:t}={}){let e=new URLSearchParams(location.search);g.input.value=e.get(
"q")??"";let n=z.filter(l=>g.query&&e.get(l));if(g.filters=Object.fromEntries(n.map(l=>[l,e.getAll(l)])),g.cancel(),g.clear(),
g.query){me(),j.show();let l=_;await g.show(history.state?.shown),l===_&&q();return}ut=location.search;let o=++_;E.ariaBusy=
"true";let s=i("p",{class:"view",role:"status"},i("span",{class:"kb-spinner"}),c.loading),r=setTimeout(()=>o===_&&Ot({nodes:[
s]}),W),a=await an(e);clearTimeout(r),o===_&&(E.ariaBusy="false",Ot(a),!a.hasFailed&&(a.address&&history.replaceState(history.
state,"",a.address+ae(t)),ut=location.search,Bt(E),q(),j.show(a.place)))}function ge(){pe(g.input,j,t=>{let e=new URL(location.
href);e.searchParams.has("entry")&&e.searchParams.set("lang",t),rt(),history.pushState(null,"",e.search||"?");let n=ie();
It(t),A({section:n})})}function It(t){Jt(t),j.reset(),ge()}document.addEventListener("click",t=>{let e=t.target.closest(
"a[href]"),n=s=>s.origin+s.pathname.replace(/index\.html$/,"");if(!e||t.defaultPrevented||!Mt(t)||n(e)!==n(location))return;
t.preventDefault();let o=e.search===location.search&&!!e.hash;if(rt(),history.pushState(null,"",(e.search||"?")+e.hash),
e.hreflang&&It(e.hreflang),j.close(),o)return q();E.focus({preventScroll:!0}),A()});addEventListener("popstate",()=>{let t=history.
state?.language??v();if(t===v()&&location.search===ut)return q();t!==v()&&It(t),A()});addEventListener("online",()=>E.querySelector(
".view > .kb-retry")&&A());E.before(j.root);ge();E.replaceChildren();A();
