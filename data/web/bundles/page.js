function i(t,e={},...n){let s=document.createElement(t);for(let[o,r]of Object.entries(e))o.startsWith("on")?s.addEventListener(
o.slice(2),r):r!==!1&&r!=null&&s.setAttribute(o,r===!0?"":r);return s.append(...n.flat(1/0).filter(o=>o!=null&&o!==!1)),
s}var xe={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"\
M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11\
v1",done:"m5 13 4 4 10-10"};function L(t){let[e,n]=["svg","path"].map(s=>document.createElementNS("http://www.w3.org/200\
0/svg",s));return e.setAttribute("viewBox","0 0 24 24"),e.setAttribute("class","kb-icon"),e.setAttribute("aria-hidden","\
true"),n.setAttribute("d",xe[t]),e.append(n),e}function Rt(t){return!(t.button||t.ctrlKey||t.metaKey||t.shiftKey||t.altKey)}
function Mt(t){return(t.ctrlKey||t.metaKey)&&!t.altKey&&!t.shiftKey&&t.key?.toLowerCase()==="k"}function qt(t){return t.
isComposing||t.keyCode===229}var Pt=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var I="kb-searched";var ve=/^-|^(AND|OR|NOT)$|^(kind|tag|source|lang):/,ht=new CSSStyleSheet;function _t(t,e){let n=e.split(/\s+/).filter(r=>!ve.
test(r)),s=n.map(r=>r.replace(/^(name|param):|^["(`]+|[")(`*?]+$/g,"")).filter(r=>n.length===1||r.length>=4||/\P{ASCII}/u.
test(r)),o=[...t.querySelectorAll("mark")].map(r=>r.textContent);try{t.origin===location.origin&&localStorage.setItem(I,
JSON.stringify([...o,...s]))}catch{}}function jt(t){let e=[];try{e=JSON.parse(localStorage.getItem(I))??[],localStorage.
removeItem(I)}catch{}let n=e.filter(Boolean).sort((a,l)=>l.length-a.length).map(a=>(/^[a-z]/i.test(a)?"(?<![a-z])":"")+a.
replace(/[^\w\P{ASCII}]/gu,"\\$&"));if(!CSS.highlights||(CSS.highlights.delete(I),!n.length))return;let[s,o]=[new RegExp(
n.join("|"),"gi"),new Highlight],r=document.createTreeWalker(t,NodeFilter.SHOW_TEXT);for(let a=r.nextNode();a;a=r.nextNode())
for(let{index:l,0:u}of a.data.matchAll(s)){let d={startOffset:l,endOffset:l+u.length};o.add(new StaticRange({startContainer:a,
endContainer:a,...d}))}CSS.highlights.set(I,o),ht.replaceSync(`::highlight(${I}) { background: #ffe27a; color: #1c2128; \
}`),document.adoptedStyleSheets.includes(ht)||document.adoptedStyleSheets.push(ht)}var Ce={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Search\
ing\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:t=>`${t.toLocaleString("en")} ${t===
1?"result":"results"}`,corrected:(t,e)=>`Corrected to \u201C${e}\u201D: ${t}`,atMost:t=>`Up to ${t}`,nothing:t=>`Nothing\
 matches \u201C${t}\u201D`,others:t=>`${t.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Co\
uld not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"Th\
e site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been upd\
ated since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query c\
annot be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"L\
anguage",status:"Status"},all:t=>`${t}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the cont\
ent",breadcrumb:"Breadcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light an\
d dark",copy:"Copy",copied:"Copied",labels:{api:"API"}},Ee={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",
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
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},c={};function Bt(t){Object.assign(c,t.toLowerCase().startsWith("zh")?Ee:Ce)}function k(t){
return Object.hasOwn(c.labels,t)?c.labels[t]:t}function N(t){return{en:"English",zh:"\u4E2D\u6587","zh-hant":"\u7E41\u9AD4\u4E2D\u6587",
ja:"\u65E5\u672C\u8A9E",ko:"\uD55C\uAD6D\uC5B4"}[t]??t}function Ht(t,e,n,s){let o=[i("span",{class:"kb-kind"},k(t.status??t.type??t.kind)),i("span",{class:t.name?"kb-title kb-\
name":"kb-title"},t.name??t.title),t.section&&i("span",{class:"kb-section"},` \u203A ${t.section}`)],r=t.kind==="page"&&
t.categories[0]?.slice(1).filter(l=>l!==t.title).join(" \u203A "),a=({currentTarget:l})=>_t(l,s);return i("a",{class:"kb\
-hit",id:`kb-hit-${n}`,role:"option",tabindex:-1,href:e,onclick:a,onauxclick:a},i("span",{class:"kb-head"},o),r&&i("span",
{class:"kb-trail"},r),i("span",{class:"kb-snippet",lang:t.lang},Le(t.snippet,t.highlights)))}function Le(t,e){let n=[...t],
s=[],o=0;for(let[r,a]of e)s.push(n.slice(o,r).join(""),i("mark",{},n.slice(r,a).join(""))),o=a;return[...s,n.slice(o).join(
"")]}function Dt(t){return t.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var Te={400:"query",404:"unknown",
409:"unknown",422:"query"};function F(t,e,n=Te[e]??"unavailable"){return Object.assign(new Error(t),{status:e,code:n})}var K=150,$e=15e3,H,Ut,dt=0;function x(){return H||(H=Ae().then(t=>t.open()),H.catch(()=>{H=void 0})),H}async function Ae(){
let t=new URL(dt?`kb-search.js?try=${dt}`:"kb-search.js",import.meta.url);return Ut??=await new Promise((e,n)=>{let s=o=>n(
F(`${t} did not load.`,void 0,o));setTimeout(s,$e,"timeout"),import(t).then(e,()=>s("offline"))}).catch(e=>{throw dt++,e}),
Ut}function R(t){return t.code==="query"?[c.failures.query," ",i("span",{lang:"en"},t.message)]:(console.warn(t),[c.failures[t.
code]??c.failures.unavailable])}function W(t,e){if(t.code==="query"||t.code==="unknown")return null;let[n,s]=t.code==="o\
utdated"?[c.reload,()=>location.reload()]:[c.retry,e];return i("button",{class:"kb-retry",type:"button",onclick:s},n)}var V=["kind","tag","source","lang","status"],Ft=/(?:^|\s+)status:(\w+)(?!\S)/g;function z(t){let e=[...t.matchAll(Ft)].
map(([,s])=>s.toLowerCase()),n=!/["()]|\b(OR|AND|NOT)\b/.test(t);return e.length&&n?{status:e,rest:t.replace(Ft,"")}:null}
async function Kt(t,e,n){let s={status:z(e)?.rest},o=async r=>{let a={...n,[r]:void 0,limit:0,facets:!0};return[r,(await t.
search(s[r]||e,a)).facets[r]]};return Object.fromEntries(await Promise.all(V.filter(r=>n[r]||s[r]).map(o)))}function Wt(t,e,n,s){
let o=t.querySelector(":focus")?.name,r=V.map(a=>{let l=[n[a]??[]].flat(),u=l.filter(h=>!e[a][h]).map(h=>[h,0]),d=Object.
entries({...e[a],...Object.fromEntries(u)});if(!l.length&&a!==o&&d.length<(["tag","status"].includes(a)?1:2))return null;
let y={lang:N,kind:k,status:k}[a]??String,p=d.map(([h,b])=>i("option",{value:h,selected:h===l[0]},`${y(h)} (${b})`));l.length>
1&&p.push(i("option",{selected:!0,disabled:!0},l.map(y).join(", ")));let f=h=>s(a,h.target.value||void 0),m={name:a,class:l.
length>0&&"kb-chosen","aria-label":c.filters[a],onchange:f};return i("select",m,i("option",{value:""},c.all(c.filters[a])),
p)});t.replaceChildren(...r.filter(Boolean)),o&&t.querySelector(`[name=${o}]`).focus()}var Vt=10,G=100,Oe=100,J=class{filters={};#t;#s;#o;#i;#e;#a=!1;#c=-1;#l=0;#u;#h;#d;#g=i("p",{class:"kb-status",role:"sta\
tus"});#r=i("div",{class:"kb-filters"});#n=i("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#p=i("button",
{class:"kb-more",type:"button",hidden:!0,onclick:()=>this.#k()});constructor({onSearch:e,onExtend:n,onFound:s,reading:o,
linkOf:r=(a,l)=>a.link(l)}){this.#i=o,this.#e=r,this.#t=e,this.#s=n,this.#o=s,this.input=i("input",{class:"kb-input",type:"\
search",role:"combobox",placeholder:c.search,autocomplete:"off",autocapitalize:"off",spellcheck:"false",enterkeyhint:"go",
"aria-label":c.search,"aria-autocomplete":"list","aria-controls":"kb-hits","aria-expanded":"false",oninput:l=>l.isComposing?
this.#f():this.#S(),oncompositionend:()=>this.#S(),onkeydown:l=>this.#L(l)});let a=i("div",{class:"kb-bar"},this.#g,this.#r);
this.results=i("div",{class:"kb-results"},a,this.#n,this.#p),addEventListener("online",()=>this.#r.querySelector(".kb-re\
try")&&this.show())}get query(){return this.input.value.trim()}show(e=Vt){return this.#f(),this.#d=this.#x(0,e),this.#d}cancel(){
this.#a=!1}clear(){this.#f(),this.#l++,this.#b(),this.#m([],0,""),this.#r.replaceChildren()}#y(){return this.#t?.(),this.
show()}#S(){this.#f(),this.#u=setTimeout(()=>this.#y(),Oe)}#f(){clearTimeout(this.#u),this.#u=void 0}async#k(){if(this.results.
ariaBusy==="true")return;let e=this.#n.children.length;this.input.focus({preventScroll:!0}),await this.#x(e,Vt)&&(this.#w(
Math.min(e,this.#n.children.length-1)),this.#s?.(this.#n.children.length))}async#x(e,n){let{query:s,filters:o}=this;if(!s)
return this.clear();let r=++this.#l,a=[...this.#n.children].slice(0,e);this.#C(a);try{let l=await x(),[u,d]=await Promise.
all([Ie(l,s,{...o,reading:this.#i()},e,n),e||Kt(l,s,o)]);if(r!==this.#l)return!1;this.#b();let y=u.hits.map((f,m)=>Ht(f,
this.#e(l,f),e+m,s));this.#m([...a,...y],u.total,Ne(u,s)),this.#r.querySelector(".kb-retry")?.remove();let p={...o,status:z(
s)?.status??o.status};return e||Wt(this.#r,{...u.facets,...d},p,(...f)=>this.#v(...f)),this.#o?.(),!0}catch(l){return r===
this.#l&&this.#E(l,a,n),!1}}#v(e,n){let s=e==="status"&&z(this.query);s&&(this.input.value=`${s.rest} ${n?`status:${n}`:
""}`.trim()),this.filters={...this.filters,[e]:s?void 0:n},this.#y()}#C(e){this.results.ariaBusy="true",this.#h??=setTimeout(
()=>{this.#m(e,0,i("span",{class:"kb-spinner"}),c.searching),!e.length&&!this.#r.matches(":focus-within")&&this.#r.replaceChildren()},
K),!e.length&&this.#r.querySelector(".kb-retry")&&this.#r.replaceChildren()}#b(){clearTimeout(this.#h),this.#h=void 0,this.
results.ariaBusy="false"}#E(e,n,s){this.#b(),this.#m(n,0,c.searchFailed," ",...R(e));let o=()=>{this.input.focus(),this.
show(n.length+s)};this.#r.replaceChildren(W(e,o)??""),this.#g.scrollIntoView({block:"nearest"})}#m(e,n,...s){let o=e[0]!==
this.#n.firstChild;this.#n.replaceChildren(...e),this.#n.hidden=!e.length,this.#n.ariaLabel=c.results,this.#g.replaceChildren(
...s),this.#p.hidden=e.length>=n,this.#p.textContent=c.more,this.input.ariaExpanded=e.length>0,o&&(this.#w(e.length?0:-1,
!1),this.results.scrollTop=0)}#w(e,n=!0){this.#c=e;for(let[o,r]of[...this.#n.children].entries())r.ariaSelected=o===e;let s=this.#n.
children[e];s?this.input.setAttribute("aria-activedescendant",s.id):this.input.removeAttribute("aria-activedescendant"),
n&&s?.scrollIntoView({block:"nearest"})}async#L(e){if(qt(e))return;this.#a=e.key==="Enter";let n=this.#n.children.length,
s={ArrowDown:1,ArrowUp:-1}[e.key];s&&n?(e.preventDefault(),this.#c+s===n&&!this.#p.hidden?await this.#k():this.#w((this.#c+
s+n)%n)):e.key==="Enter"&&(e.preventDefault(),await(this.#u||!n&&this.results.ariaBusy!=="true"?this.#y():this.#d)&&this.#a&&
this.#n.children[this.#c]?.click())}};async function Ie(t,e,n,s,o){let r=Array.from({length:Math.ceil(o/G)},(l,u)=>{let[
d,y]=[s+u*G,Math.min(G,o-u*G)];return t.search(e,{...n,limit:y,offset:d,facets:!d})}),a=await Promise.all(r);return{...a[0],
hits:a.flatMap(({hits:l})=>l)}}function Ne({total:t,corrected:e,approximate:n},s){if(!t)return c.nothing(s);let o=n?c.atMost(
c.found(t)):c.found(t);return e?c.corrected(o,e):o}var M=document.documentElement,pt=new Map,T=M.dataset.languages.split(" ").filter(Boolean);function ft(t){try{return localStorage.
getItem(`kb-${t}`)??pt.get(t)}catch{return pt.get(t)}}function zt(t,e){try{localStorage.setItem(`kb-${t}`,e)}catch{pt.set(
t,e)}}function v(){return T.includes(ft("language"))?ft("language"):""}function Z(){let t=e=>/^zh-(hant|tw|hk|mo)/i.test(
e)?["zh-hant"]:[];return[v(),...navigator.languages].flatMap(e=>[...t(e),e.split("-")[0]])}function w(){return Z().find(
t=>T.includes(t))??T[0]}function Gt(t){zt("language",t),X()}function Jt(){let t=M.style.colorScheme?M.style.colorScheme===
"dark":matchMedia("(prefers-color-scheme: dark)").matches;zt("theme",t?"light":"dark"),X()}function X(){M.lang=Z().find(
t=>t==="en"||t==="zh")??"en",M.style.colorScheme=ft("theme")??"",Bt(M.lang)}async function Y(t){return(await x().then(n=>n.tree(t,{limit:0,lang:w()})).catch(()=>({path:t}))).path}function C(t,...e){
let n=`?${new URLSearchParams(t.map(s=>["category",s]))}`;return i("a",{href:n},e.length?e:t.at(-1))}function Q(t){return t.
branch==="mapping"&&t.path.length===1?k(t.title):t.title}function tt(t,e=t.name??t.title){return i("a",{href:`?${new URLSearchParams(
{entry:t.id})}`},e)}function D(t){let e=t.map((s,o)=>i("li",{},C(t.slice(0,o+1)))),n=i("li",{},i("a",{href:"?"},c.home));
return i("nav",{class:"trail","aria-label":c.breadcrumb},i("ol",{},n,e))}var Re=400,nt=document.querySelector("main"),st=!1,mt;history.scrollRestoration="manual";function q(t){history.replaceState(
{...history.state,...t},"")}function ot(){if(clearTimeout(mt),mt=void 0,!st)return;let t=Zt().map(e=>e.ariaSelected==="t\
rue");q({scrolled:scrollY,unfolded:gt().map(e=>e.open),opened:t})}function gt(){return[...nt.querySelectorAll("details")]}
function Zt(){return[...nt.querySelectorAll("[role=tab]")]}function rt(){ot(),st=!1}function et(){try{return decodeURIComponent(
location.hash.slice(1))}catch{return location.hash.slice(1)}}function P(){let{scrolled:t,unfolded:e,opened:n}=history.state??
{};for(let[o,r]of gt().entries())r.open=e?.[o]??r.open;for(let[o,r]of Zt().entries())n?.[o]&&r.click();let s=t===void 0&&
et()&&nt.querySelector(`#${CSS.escape(et())}`);if(s){for(let o of gt())o.open||=o.contains(s);s.dispatchEvent(new Event(
"kb-reveal",{bubbles:!0})),s.scrollIntoView()}else scrollTo(0,t??0);st=!0,q({language:v()})}addEventListener("scroll",()=>{
mt??=setTimeout(ot,Re)});addEventListener("popstate",()=>{st=!1});addEventListener("beforeunload",ot);nt.addEventListener(
"toggle",ot,!0);var yt=100,Xt=12,Me=12,qe=6;function $(t){return t.filter(e=>e.count)}function bt(t){return[C(t.path)," ",i("small",{},t.
count.toLocaleString("en"))]}function Pe(t){let e=$(t.children),n=e.slice(0,qe).map(o=>C(o.path));e.length>n.length&&n.push(
C(t.path,c.others(e.length-n.length)));let s=n.map(o=>i("li",{},o));return i("li",{},i("p",{},bt(t)),i("ul",{},s))}function wt(t,e=1/0){
let n=$(t),s=n.filter(u=>$(u.children).length),o=new Set(s.sort((u,d)=>d.count-u.count).slice(0,e)),r=n.filter(u=>o.has(
u)).map(Pe),a=n.filter(u=>!o.has(u)).map(u=>i("li",{},bt(u)));return[i("ul",{class:"categories"},r),i("ul",{class:"chips"},
a)].filter(u=>u.children.length)}function Yt(t){let e=t.type&&i("small",{},k(t.type)),n=i("li",{},tt(t)," ",e,i("span",{},
t.summary));return n.classList.toggle("named",!!t.name),n}async function _e(t,e){let{entries:n}=await t.tree(e.path,{limit:Xt+
1,lang:w()}),s=n.slice(0,Xt).map(Yt);return n.length>s.length&&s.push(i("li",{},C(e.path,`${c.moreEntries}\u2026`))),[i(
"h2",{},C(e.path,Q(e))," ",bt(e).at(-1)),wt(e.children,Me),s.length>0&&i("ul",{class:"entries columns"},s)]}async function Qt(t,e){
let n=$((await t.tree([],{lang:w()})).categories),s=n.filter(a=>a.branch==="tag"),o=await Promise.all(n.filter(a=>!s.includes(
a)).map(a=>_e(t,a))),r=s.length>0&&[i("h2",{},c.tags),wt(s)];return{nodes:[i("div",{class:"view wide"},i("h1",{},e),o,r)]}}
async function te(t,e){let n=o=>o.filter(({branch:r})=>r==="tag").flatMap(r=>[r,...n(r.children)]),s=n((await t.tree()).
categories).find(({slug:o,title:r})=>(o??r)===e);if(!s)throw F(`there is no tag "${e}".`,404);return St(t,s.path)}async function St(t,e){
let n=i("ul",{class:"entries"}),s=i("p",{role:"alert"}),o=i("button",{class:"kb-more",type:"button",onclick:a},c.moreEntries);
async function r(){let m={limit:yt+1,offset:n.children.length,lang:w()},h=await t.tree(e,m);return n.append(...h.entries.
slice(0,yt).map(Yt)),o.hidden=h.entries.length<=yt,h}async function a(){o.ariaBusy!=="true"&&(o.ariaBusy="true",o.replaceChildren(
i("span",{class:"kb-spinner"}),c.loading),s.replaceChildren(),await r().catch(m=>s.append(...R(m))),n.isConnected&&q({shown:n.
children.length}),o.ariaBusy="false",o.textContent=s.textContent?c.retry:c.moreEntries)}let l=history.state?.shown??0,u=await r();
for(;n.children.length<l&&!o.hidden;)await r();let d=u.path.at(-1),y=[D(u.path.slice(0,-1)),i("h1",{},d)],p=u.introduction&&
i("p",{class:"lead"},u.introduction),f=i("div",{class:"view wide"},y,p,wt(u.categories),n,s,o);return{title:d,nodes:[f],
place:{paths:[u.path]}}}var je=3,Be=120,He=/^(id|_)\d+$/,kt=matchMedia("(min-width: 1200px)"),_=[];function ee(t){let e=n=>t.querySelector(`#${CSS.
escape(n)}`);for(let n of t.querySelectorAll("h2, h3, h4, h5, h6")){let s=n.id&&e(n.id)===n;if(s&&!He.test(n.id))continue;
s&&n.prepend(i("span",{id:n.id}));let o=Dt(n.textContent);n.removeAttribute("id");let r=o;for(let a=2;e(r);a++)r=`${o}-${a}`;
n.id=r}}function ne(t){if(_=[...t.querySelectorAll("h2, h3, h4")].filter(o=>!o.closest("details, .comment, .tabs")).map(
o=>{let r=`#${encodeURIComponent(o.id)}`,a=i("a",{href:r,class:o.localName},o.textContent);return o.append(i("a",{class:"\
anchor",href:r,tabindex:-1,title:c.sectionLink,"aria-hidden":"true"})),{heading:o,link:a}}),_.length<je)return;let n=_.map(
({link:o})=>i("li",{},o)),s=i("details",{},i("summary",{},c.onThisPage),i("ul",{},n));t.append(i("nav",{class:"contents",
"aria-label":c.onThisPage},s)),ae()}function se(){let t=_.map(({heading:e})=>e).filter(e=>e.isConnected&&!e.querySelector(
".label"));return{headings:t,levels:t.map(e=>e.localName).join()}}function oe(t){return t.getBoundingClientRect().top<Be}
function re(){let{headings:t,levels:e}=se();return{levels:e,place:t.findLastIndex(oe)}}function ie(t){let{headings:e,levels:n}=se(),
s=n===t?.levels&&e[t.place];return s?`#${encodeURIComponent(s.id)}`:""}function ae(){let t=document.querySelector(".cont\
ents");t&&(t.firstChild.open=kt.matches,document.querySelector(kt.matches?".view":"h1").after(t))}addEventListener("scro\
ll",()=>{let t=_.findLast(({heading:e})=>oe(e));for(let e of _)e.link.ariaCurrent=e===t?"location":null});kt.addEventListener(
"change",ae);var De=5e4,Ue=1500,Fe=[[/^ *>>>(?: |$)/m,/^ *>>> ?/,/^ *\.\.\.(?: |$)/],[/^In \[\d+\]: /m,/^In \[\d+\]: ?/,/^ +\.{3,}: ?/],
[/^(?:\s*#.*\n)*\s*(?:\([\w.-]+\) )?\$ /,/^ *(?:\([\w.-]+\) )?\$ /,/^> /]],it=/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/,
xt=/\b(?:0x[\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?)\b/,ce=/\b[A-Za-z_]\w*(?=\()/,le=/(?<!\S)#.*/,vt=t=>new RegExp(`\
(?<![\\w.-])(?:${t.replaceAll(" ","|")})(?![\\w-])`),Ke=[[/^(py(thon\d?|con)?|ipython\d?|signature)$/,{output:/(?<=^(?:>>>|\.\.\.).*\n)(?:(?!>>>|\.\.\.).*\n?)+/,
prompt:/^(?:>>>|\.\.\.)(?: |$)/,comment:/#.*/,string:new RegExp(`"""[^]*?"""|'''[^]*?'''|${it.source}`),keyword:vt("and \
as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlo\
cal not or pass raise return try while with yield"),number:new RegExp(`${xt.source}|\\b(?:None|True|False)\\b`),call:new RegExp(
`^ *@[\\w.]+|${ce.source}`)}],[/^(c|cc|cpp|c\+\+|cu|cuda|cs|csharp|go|java|js|javascript|jsx|ts|typescript|rust|proto|protobuf)$/,
{comment:/(?<!:)\/\/.*|\/\*[\s\S]*?\*\//,string:it,keyword:new RegExp(`^ *# *\\w+|${vt("async auto await bool break case\
 catch class const continue double else enum export float fn for func function if impl import int let message namespace \
new private public return static struct switch template throw try typename use using var virtual void while").source}`),
number:xt,call:ce}],[/^(sh|bash|zsh|shell|console|shell-session|dockerfile)$/,{prompt:/^\$ /,comment:le,string:it,keyword:vt(
"if then else fi for do done while case esac export"),number:/\$\{?\w+\}?/,call:/(?<= )--?[A-Za-z][\w-]*/}],[/^(ya?ml|json5?|toml|ini|cfg)$/,
{comment:le,call:/"[^"\n]*"(?=:)|(?<=^[ -]*)[\w.][\w.-]*(?=:\s| ?=)/,keyword:/^\[.*\]$/,string:it,number:new RegExp(`${xt.
source}|\\b(?:true|false|null)\\b`)}]].map(([t,e])=>{let n=Object.entries(e).map(([s,o])=>`(?<${s}>${o.source})`);return{
names:t,tokens:new RegExp(n.join("|"),"gm")}});function ue(t){let e=t.textContent,n=t.dataset.language?.toLowerCase()??(/^>>> /m.
test(e)?"pycon":""),s=e.length<De&&Ke.find(({names:r})=>r.test(n));s&&We(t,[...e.matchAll(s.tokens)]);let o=i("div",{class:"\
code"});t.replaceWith(o),o.append(t),o.append(Ge(t.dataset.copy??Ve(e)))}function We(t,e){let[n,s]=[document.createTreeWalker(
t,NodeFilter.SHOW_TEXT),[]];for(;n.nextNode();)s.push(n.currentNode);let[o,r]=[0,0];for(let a of s){let[l,u]=[[],o+a.length],
d=0;for(;e[r]?.index<u;r++){let{index:y,groups:p,0:f}=e[r],[m,h]=[Math.max(y-o,0),y-o+f.length],b=Object.keys(p).find(B=>p[B]!==
void 0);if(l.push(a.data.slice(d,m),i("span",{class:`code-${b}`},a.data.slice(m,h))),d=h,o+h>u)break}a.replaceWith(...l,
a.data.slice(d)),o=u}}function Ve(t){let[,e,n]=Fe.find(([a])=>a.test(t))??[];if(!e)return t;let s=t.split(`
`),o=s.splice(0,s.findIndex(a=>e.test(a))),r=!1;for(let a of s){let l=o.at(-1)?.endsWith("\\")||o.join(`
`).split('"""').length%2===0;r=e.test(a)||r&&(n.test(a)||l),(r||!a.trim())&&o.push(a.replace(e.test(a)?e:n,""))}return o.
join(`
`).replace(/^\n+|\s+$/g,"")}async function ze(t){if(navigator.clipboard)return navigator.clipboard.writeText(t);let e=i(
"textarea",{readonly:!0,style:"position: fixed; top: 0; opacity: 0"},t);document.body.append(e),e.select(),document.execCommand(
"copy"),e.remove()}function Ge(t){let e=i("button",{class:"tool",type:"button",onclick:s}),n=(o,r)=>{e.title=e.ariaLabel=
o,e.replaceChildren(L(r))};async function s(){await ze(t),n(c.copied,"done"),setTimeout(n,Ue,c.copy,"copy")}return n(c.copy,
"copy"),e}var Ct='.admonition[data-kind="tab"]';function he(t){for(let e of t.querySelectorAll(`${Ct}:not(${Ct} + *)`)){let n=[e];
for(;n.at(-1).nextElementSibling?.matches(Ct);)n.push(n.at(-1).nextElementSibling);n.length>1&&Je(n)}}function Je(t){let e=t.
map((o,r)=>{let a=o.querySelector(":scope > .kind");return a?.remove(),o.ariaLabel=a?.textContent??String(r+1),o.className=
"",o.role="tabpanel",o.addEventListener("kb-reveal",()=>n(r)),i("button",{type:"button",role:"tab",onclick:()=>n(r),onkeydown:u=>{
let d={ArrowRight:1,ArrowLeft:-1}[u.key];d&&n((r+d+e.length)%e.length).focus()}},o.ariaLabel)});function n(o){for(let[r,
a]of e.entries())a.ariaSelected=r===o,a.tabIndex=r===o?0:-1,t[r].hidden=r!==o;return e[o]}let s=i("div",{class:"tabs"},i(
"div",{role:"tablist"},e));t[0].before(s),s.append(...t),n(0)}async function Et(t,e,n,s){let o=await t.entry(e),r=i("template");r.innerHTML=o.html;let{content:a}=r,l=[...a.querySelectorAll(
"section.text")],u=l.filter(S=>s&&S.querySelector(`#${CSS.escape(s)}`)),d=(S,we)=>we.map(Se=>S.find(ke=>ke.lang===Se)).find(
Boolean),y=Z(),p=d(l,[n])??d(u,y)??u[0]??d(l,y)??l[0],f=n??(u.length?"":v()),m=p?.lang!==f&&a.querySelector(`a[hreflang=\
"${CSS.escape(f)}"]`);if(m)return Et(t,new URLSearchParams(m.getAttribute("href")).get("entry"),f);let h=l.length>1||a.querySelector(
"a[hreflang]");l.length>1&&Ze(a,o,l,p);let b=i("article",{},a);ee(b);let B=s&&b.querySelector(`#${CSS.escape(s)}`),ge=B?
`#${encodeURIComponent((B.closest("h2, h3, h4, h5, h6")??B).id)}`:"",ye=`?${new URLSearchParams({entry:o.id,...h&&p&&{lang:p.
lang}})}${ge}`;for(let S of b.querySelectorAll(".label"))S.textContent=k(S.textContent),S.lang=document.documentElement.
lang;for(let S of b.querySelectorAll("pre"))ue(S);he(b);let It=o.categories[0]??[],Nt=D(It);T.length>1&&Y(It).then(S=>Nt.
replaceWith(D(S)));let be=[i("div",{class:"view"},Nt,b)];return{title:o.name??o.title,nodes:be,address:ye,place:{paths:o.
categories,entry:o},onShown:()=>ne(b)}}function Ze(t,e,n,s){let o=n.map(({lang:r})=>{let a=`?${new URLSearchParams({entry:e.
id,lang:r})}`;return i("a",{href:a,lang:r,hreflang:r,"aria-current":r===s.lang&&"true"},N(r))});s.before(i("nav",{class:"\
languages","aria-label":c.filters.lang},o));for(let r of t.querySelectorAll("section.text, [data-lang]"))(r.dataset.lang??
r.lang)!==s.lang&&r.remove()}var U=document.querySelector("header"),Xe=U.querySelector(".home");function de(t,e,n){let s=U.querySelector("select:focu\
s");t.placeholder=t.ariaLabel=c.search,U.replaceChildren(i("a",{class:"skip",href:"#",onclick:Ye},c.skip),e.button(),Xe,
i("div",{class:"kb-field",role:"search"},L("search"),t,Qe()),i("div",{class:"settings"},T.length>1&&tn(n),en())),s&&U.querySelector(
"select").focus()}function Ye(t){t.preventDefault(),document.querySelector("main").focus()}function Qe(){return i("kbd",
{"aria-hidden":"true"},Pt)}function tn(t){let e=T.map(s=>i("option",{value:s,lang:s,selected:s===w()},N(s))),n=s=>t(s.target.
value);return i("select",{"aria-label":c.readIn,onchange:n},e)}function en(){let t={class:"tool",type:"button",title:c.theme,
"aria-label":c.theme};return i("button",{...t,onclick:Jt},L("theme"))}document.addEventListener("keydown",t=>{if(!(t.key===
"/"&&!t.ctrlKey&&!t.metaKey&&!t.target.matches("input, select"))&&!Mt(t))return;t.preventDefault();let n=U.querySelector(
"input");n.focus(),n.select()});var Lt=40,at=matchMedia("(max-width: 899px)"),pe=new Set,Tt,ct=class{root=i("nav",{class:"sidebar",id:"kb-sidebar"});#t;#s;#o;#i=0;constructor(){
let e=()=>{this.root.popover=at.matches?"auto":null,this.show(this.#o)};this.root.popover=at.matches?"auto":null,this.root.
addEventListener("toggle",()=>this.show(this.#o)),at.addEventListener("change",e),addEventListener("focus",()=>this.follow())}button(){
this.root.ariaLabel=c.menu;let e={class:"tool menu",type:"button",popovertarget:this.root.id,"aria-label":c.menu};return i(
"button",e,L("menu"))}close(){this.root.matches(":popover-open")&&this.root.hidePopover()}reset(){this.#t=void 0}async show(e){
if(this.#o=e,at.matches&&!this.root.matches(":popover-open"))return;let n=++this.#i,s=await this.#e(),[o,r]=[s,void 0],a=h=>s.
some(b=>b.has(h)),l=(e?.paths??[]).map(h=>a(h)?h:Y(h)),u=(await Promise.all(l)).filter(a),d=u.find(h=>JSON.stringify(h)===
Tt)??u[0]??[],y=[];for(let h of d)r=o.find(b=>b.title===h),o=r.open(),y.push(r.loading);if(await Promise.all(y),n!==this.#i)
return;Tt=JSON.stringify(d),this.follow(),this.root.querySelector("[aria-current]")?.removeAttribute("aria-current");let p=e?.
entry?r?.linkTo(e.entry):r?.link;if(!p)return;p.ariaCurrent="page";let[f,m]=[p.getBoundingClientRect(),this.root.getBoundingClientRect()];
(f.top<m.top||f.bottom>m.bottom)&&(this.root.scrollTop+=f.top-m.top-m.height/3)}async follow(){let e=await x().then(n=>n.
version()).catch(()=>this.#s);e!==this.#s&&(this.#s=e,this.reset(),this.show(this.#o))}#e(){return this.#t??=(async()=>{
let e=await x();this.#s=await e.version();let{categories:n}=await e.tree([],{lang:w()}),s=$(n).map(l=>new $t(l)),[o,r]=[
!0,!1].map(l=>s.filter(u=>u.isTag===l)),a=l=>i("ul",{},l.map(({item:u})=>u));return this.root.replaceChildren(a(r),...o.
length?[i("p",{},c.tags),a(o)]:[]),r.length===1&&r[0].open(),s})().catch(()=>(this.reset(),[])),this.#t}},$t=class t{#t;#s;#o=new Map;#i=new Set;#e=i(
"ul");#a=i("div",{hidden:!0});#c;constructor(e){this.#t=e,this.title=e.title,this.isTag=e.branch==="tag",this.link=C(e.path,
Q(e));let n=()=>this.#a.hidden?this.open():this.#h(!1),s={type:"button","aria-label":e.title,"aria-expanded":"false",onclick:n};
this.#c=i("button",s,L("open")),this.item=i("li",{},i("div",{class:"row"},this.link,this.#c),this.#a),this.#e.addEventListener(
"click",()=>{Tt=JSON.stringify(e.path)}),pe.has(JSON.stringify(e.path))&&this.open()}has([e,...n],s=this.#t){return s.title===
e&&(!n.length||$(s.children).some(o=>this.has(n,o)))}open(){if(!this.#s){this.#s=$(this.#t.children).map(n=>new t(n));let e=i(
"ul",{},this.#s.map(({item:n})=>n));this.#a.append(...this.#t.branch==="module"?[e,this.#e]:[this.#e,e])}return this.loading??=
this.#d(),this.#h(!0),this.#s}linkTo(e){return this.#o.has(e.id)||this.#e.insertBefore(this.#l(e),this.#e.querySelector(
".rest")),this.#o.get(e.id)}#l(e){let n=tt(e,e.kind==="api"?this.#u(e):void 0);return e.name&&(n.title=e.name),this.#o.set(
e.id,n),i("li",{},n)}#u({name:e,type:n}){let[s,o,r]=e.split(/(\.|::|\b#\b)/).reverse();return r?(n==="class"&&this.#i.add(
s),r===this.title||this.#i.has(r)?/^[A-Z]/.test(r)?o+s:s:n==="method"||n==="property"?r+o+s:s):e}#h(e){this.#a.hidden=!e,
this.#c.ariaExpanded=e,pe[e?"add":"delete"](JSON.stringify(this.#t.path))}async#d(){let{path:e}=this.#t,n=i("li",{class:"\
rest"},C(e,`${c.moreEntries}\u2026`));this.#e.replaceChildren(i("li",{class:"rest"},i("span",{class:"kb-spinner"})));try{
let{entries:s}=await(await x()).tree(e,{limit:Lt+1,lang:w()}),o=s.slice(0,Lt).map(r=>this.#l(r));this.#e.replaceChildren(
...o,...s.length>Lt?[n]:[])}catch{this.#e.replaceChildren(n),this.loading=void 0}}};X();var lt=document.title,E=document.querySelector("main"),g=new J({onSearch:sn,onExtend:t=>q({shown:t}),onFound:()=>A.follow(),
reading:w,linkOf:nn}),A=new ct,ut,j=0;function nn(t,e){let n=!g.filters.lang&&v();return t.link(n&&n!==e.lang?{...e,lang:n,
url:null}:e)}function At({title:t,nodes:e,onShown:n}){document.title=t?`${t} \xB7 ${lt}`:lt,E.replaceChildren(...e),n?.()}
function fe(){ut=location.search,j++,E.ariaBusy="false",g.results.isConnected?document.title=`${g.query} \xB7 ${lt}`:At(
{title:g.query,nodes:[i("h1",{class:"unseen"},c.results),g.results]})}function sn(){let t=new URLSearchParams(location.search).
has("q");if(!g.query&&!t)return;let e=Object.entries({q:g.query,...g.filters}).flatMap(([n,s])=>[s??[]].flat().map(o=>[n,
o]));if(rt(),history[t?"replaceState":"pushState"](null,"",`?${new URLSearchParams(g.query?e:[])}`),!g.query)return void O();
fe(),P()}async function on(t){try{let e=await x();return t.has("entry")?await Et(e,t.get("entry"),t.get("lang"),et()):t.
has("tag")?await te(e,t.get("tag")):await(t.has("category")?St(e,t.getAll("category")):Qt(e,lt))}catch(e){let n=e.code===
"unknown"?c.notFound:c.loadFailed,s=W(e,O)??i("a",{href:"?"},c.home),o=[i("h1",{},n),i("p",{role:"alert"},R(e)),s];return{
title:n,nodes:[i("div",{class:"view"},o)],hasFailed:!0}}}async function O({section:t}={}){let e=new URLSearchParams(location.
search);g.input.value=e.get("q")??"";let n=V.filter(l=>g.query&&e.get(l));if(g.filters=Object.fromEntries(n.map(l=>[l,e.
getAll(l)])),g.cancel(),g.clear(),g.query){fe(),A.show();let l=j;await g.show(history.state?.shown),l===j&&P();return}ut=
location.search;let s=++j;E.ariaBusy="true";let o=i("p",{class:"view",role:"status"},i("span",{class:"kb-spinner"}),c.loading),
r=setTimeout(()=>s===j&&At({nodes:[o]}),K),a=await on(e);clearTimeout(r),s===j&&(E.ariaBusy="false",At(a),!a.hasFailed&&
(a.address&&history.replaceState(history.state,"",a.address+ie(t)),ut=location.search,jt(E),P(),A.show(a.place)))}function me(){
de(g.input,A,t=>{let e=new URL(location.href);e.searchParams.has("entry")&&e.searchParams.set("lang",t),rt(),history.pushState(
null,"",e.search||"?");let n=re();Ot(t),O({section:n})})}function Ot(t){Gt(t),A.reset(),me()}document.addEventListener("\
click",t=>{let e=t.target.closest("a[href]"),n=o=>o.origin+o.pathname.replace(/index\.html$/,"");if(!e||t.defaultPrevented||
!Rt(t)||n(e)!==n(location))return;t.preventDefault();let s=e.search===location.search&&!!e.hash;if(rt(),history.pushState(
null,"",(e.search||"?")+e.hash),e.hreflang&&Ot(e.hreflang),A.close(),s)return P();E.focus({preventScroll:!0}),O()});addEventListener(
"popstate",()=>{let t=history.state?.language??v();if(t===v()&&location.search===ut)return P();t!==v()&&Ot(t),O()});addEventListener(
"online",()=>E.querySelector(".view > .kb-retry")&&O());E.before(A.root);me();E.replaceChildren();O();
