function s(e,t={},...i){let o=document.createElement(e);for(let[n,a]of Object.entries(t))n.startsWith("on")?o.addEventListener(
n.slice(2),a):a!==!1&&a!=null&&o.setAttribute(n,a===!0?"":a);return o.append(...i.flat(1/0).filter(n=>n!=null&&n!==!1)),
o}var U={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"M\
20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11v\
1",done:"m5 13 4 4 10-10"};function S(e){let[t,i]=["svg","path"].map(o=>document.createElementNS("http://www.w3.org/2000\
/svg",o));return t.setAttribute("viewBox","0 0 24 24"),t.setAttribute("class","kb-icon"),t.setAttribute("aria-hidden","t\
rue"),i.setAttribute("d",U[e]),t.append(i),t}function T(e){return!(e.button||e.ctrlKey||e.metaKey||e.shiftKey||e.altKey)}
function C(e){return(e.ctrlKey||e.metaKey)&&!e.altKey&&!e.shiftKey&&e.key?.toLowerCase()==="k"}function k(e){return e.isComposing||
e.keyCode===229}var I=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var A=`/* The colours, the controls and the list of hits, which the widget and the page share. */
.kb {
  --kb-back: light-dark(#fff, #16181d);
  --kb-raised: light-dark(#f5f6f9, #1f222a);
  --kb-text: light-dark(#1c2128, #e0e4ea);
  --kb-dim: light-dark(#59616d, #a0a8b4);
  --kb-line: light-dark(#dfe3e9, #323742);
  --kb-link: var(--kb-accent, light-dark(#2853cf, #8fb2ff));
  --kb-tint: color-mix(in srgb, var(--kb-link) 9%, var(--kb-back));
  --kb-code: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
  color: var(--kb-text);
  font: 16px / 1.6 system-ui, -apple-system, "Segoe UI", Roboto, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", s\
ans-serif;
  text-size-adjust: 100%;
}
.kb, .kb * { box-sizing: border-box; }
.kb [hidden][hidden] { display: none; }
.kb :focus-visible { outline: 2px solid var(--kb-link); outline-offset: -1px; }
.kb-input, :where(.kb) :is(button, select) {
  padding: 0.4em 0.8em;
  border: 1px solid var(--kb-line);
  border-radius: 8px;
  background: var(--kb-back);
  color: inherit;
  font: inherit;
}
:where(.kb) :is(button, summary) { cursor: pointer; }
.kb-icon { flex: none; width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: rou\
nd; stroke-linejoin: round; }
.kb-field { position: relative; display: flex; flex: 1; align-items: center; min-width: 0; }
.kb-field > .kb-icon { position: absolute; left: 11px; width: 18px; color: var(--kb-dim); pointer-events: none; }
.kb-input { flex: 1; min-width: 0; padding-left: 38px; background: var(--kb-raised); appearance: none; }
.kb-input:focus { background: var(--kb-back); }
.kb-input::placeholder { color: var(--kb-dim); opacity: 1; }
.kb kbd { padding: 1px 5px; border: 1px solid var(--kb-line); border-radius: 4px; color: var(--kb-dim); font: 12px var(-\
-kb-code); white-space: nowrap; }

.kb-bar, .kb-filters { display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; }
.kb-bar { justify-content: space-between; padding: 0 12px; color: var(--kb-dim); font-size: 14px; }
.kb-status { margin: 0; overflow-wrap: anywhere; }
.kb-status:not(:empty) { padding: 8px 0; }
.kb-filters > * { margin-block: 4px; }
.kb-filters select { field-sizing: content; max-width: 12em; padding: 0.25em 0.4em; text-overflow: ellipsis; }
.kb-filters .kb-chosen { border-color: var(--kb-link); background: var(--kb-tint); color: var(--kb-link); }
.kb-retry, .kb-more { color: var(--kb-link); font-size: 14px; font-weight: 600; }
.kb-retry:hover, .kb-more:hover { background: var(--kb-tint); }
.kb-more { width: 100%; margin: 8px 0; }
.kb-spinner {
  display: inline-block;
  width: 14px;
  height: 14px;
  margin: 0 8px -2px 0;
  border: 2px solid var(--kb-line);
  border-top-color: var(--kb-link);
  border-radius: 50%;
  animation: kb-turn 0.8s linear infinite;
}
@keyframes kb-turn { to { rotate: 360deg; } }
@media (prefers-reduced-motion) { .kb-spinner { animation: none; } }

.kb a.kb-hit {
  display: block;
  margin-top: 2px;
  padding: 9px 12px;
  border-radius: 8px;
  color: inherit;
  text-decoration: none;
  overflow-wrap: anywhere;
  scroll-margin: 72px 0 8px;
}
.kb-hit:hover { background: var(--kb-raised); }
.kb-hit[aria-selected="true"] { outline: 1px solid transparent; background: var(--kb-tint); box-shadow: inset 3px 0 var(\
--kb-link); }
.kb-title { color: var(--kb-link); font-weight: 600; }
.kb-name { font-family: var(--kb-code); font-size: 15px; }
.kb-section { font-size: 14px; }
.kb-kind { float: right; margin: 3px 0 0 12px; }
.kb-kind, .kb-trail { color: var(--kb-dim); font-size: 12px; }
.kb-head, .kb-trail, .kb-snippet { display: block; }
.kb-snippet { color: var(--kb-dim); font-size: 14px; line-height: 1.5; }
.kb mark { border-radius: 2px; background: light-dark(#ffeaa0, #5c4a12); color: var(--kb-text); }
`;var H={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Searchi\
ng\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:e=>`${e.toLocaleString("en")} ${e===1?
"result":"results"}`,corrected:(e,t)=>`Corrected to \u201C${t}\u201D: ${e}`,atMost:e=>`Up to ${e}`,nothing:e=>`Nothing m\
atches \u201C${e}\u201D`,others:e=>`${e.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Coul\
d not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"The \
site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been updat\
ed since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query can\
not be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"Lan\
guage"},all:e=>`${e}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the content",breadcrumb:"B\
readcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light and dark",copy:"Copy",
copied:"Copied",labels:{api:"API"}},V={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",more:"\
\u66F4\u591A\u7ED3\u679C",moreEntries:"\u66F4\u591A\u6761\u76EE",searching:"\u6B63\u5728\u641C\u7D22\u2026",loading:"\u6B63\u5728\u52A0\
\u8F7D\u2026",retry:"\u91CD\u8BD5",reload:"\u5237\u65B0\u9875\u9762",found:e=>`${e} \u6761\u7ED3\u679C`,corrected:(e,t)=>`\
\u5DF2\u6539\u4E3A\u641C\u7D22\u201C${t}\u201D\uFF0C${e}`,atMost:e=>`\u6700\u591A ${e}`,nothing:e=>`\u6CA1\u6709\u627E\u5230\u201C${e}\
\u201D`,others:e=>`\u8FD8\u6709 ${e} \u9879\u2026`,searchFailed:"\u641C\u7D22\u5931\u8D25\u3002",loadFailed:"\u52A0\u8F7D\u5931\u8D25",
notFound:"\u9875\u9762\u4E0D\u5B58\u5728",failures:{offline:"\u65E0\u6CD5\u8FDE\u63A5\u5230\u7F51\u7AD9\uFF0C\u8BF7\u68C0\u67E5\u7F51\u7EDC\u3002",
timeout:"\u7F51\u7AD9\u54CD\u5E94\u8D85\u65F6\u3002",unavailable:"\u7F51\u7AD9\u672A\u80FD\u63D0\u4F9B\u641C\u7D22\u7D22\u5F15\u3002",
outdated:"\u672C\u9875\u6253\u5F00\u4E4B\u540E\uFF0C\u7F51\u7AD9\u5DF2\u7ECF\u66F4\u65B0\u3002",unknown:"\u6CA1\u6709\u8FD9\u4E2A\u9875\u9762\uFF0C\u5B83\u53EF\u80FD\u5DF2\u88AB\u79FB\u52A8\u6216\
\u5220\u9664\u3002",query:"\u65E0\u6CD5\u7406\u89E3\u8FD9\u4E2A\u67E5\u8BE2\uFF0C\u8BF7\u68C0\u67E5\u7B5B\u9009\u6761\u4EF6\u548C\u67E5\u8BE2\u957F\u5EA6\uFF1A"},
keys:{choose:"\u9009\u62E9",open:"\u6253\u5F00",close:"\u5173\u95ED"},filters:{kind:"\u7C7B\u578B",tag:"\u6807\u7B7E",source:"\
\u6765\u6E90",lang:"\u8BED\u8A00"},all:e=>`${e}\uFF1A\u5168\u90E8`,home:"\u9996\u9875",tags:"\u6807\u7B7E",menu:"\u83DC\u5355",
readIn:"\u9605\u8BFB\u8BED\u8A00",skip:"\u8DF3\u5230\u6B63\u6587",breadcrumb:"\u5F53\u524D\u4F4D\u7F6E",onThisPage:"\u672C\u9875\u5185\u5BB9",
sectionLink:"\u672C\u8282\u7684\u94FE\u63A5",theme:"\u5207\u6362\u6D45\u8272\u6216\u6DF1\u8272",copy:"\u590D\u5236",copied:"\
\u5DF2\u590D\u5236",labels:{api:"API",page:"\u9875\u9762",mapping:"\u6620\u5C04",thread:"\u8BA8\u8BBA",module:"\u6A21\u5757",
class:"\u7C7B",function:"\u51FD\u6570",method:"\u65B9\u6CD5",property:"\u5C5E\u6027",attribute:"\u5C5E\u6027",operator:"\
\u7B97\u5B50",envvar:"\u73AF\u5883\u53D8\u91CF",Mappings:"\u6620\u5C04","Review comments":"\u8BC4\u5BA1\u610F\u89C1",Deprecated:"\
\u5DF2\u5F03\u7528","All signatures":"\u5168\u90E8\u7B7E\u540D","Whole signature":"\u5B8C\u6574\u7B7E\u540D",History:"\u7248\u672C\
\u5386\u53F2",Incomplete:"\u5185\u5BB9\u4E0D\u5B8C\u6574","It has no documentation.":"\u5B83\u6CA1\u6709\u6587\u6863\u3002",
Parameters:"\u53C2\u6570",Name:"\u540D\u79F0",Type:"\u7C7B\u578B",Default:"\u9ED8\u8BA4\u503C",Meaning:"\u542B\u4E49",Action:"\
\u5904\u7406",Note:"\u8BF4\u660E",Example:"\u793A\u4F8B","Part of":"\u6240\u5C5E","Inherits from":"\u7EE7\u627F\u81EA","\
Instance of":"\u6240\u5C5E\u7C7B\u578B",See:"\u53C2\u89C1",Members:"\u6210\u5458","Inherited members":"\u7EE7\u627F\u7684\u6210\u5458",
Translations:"\u8BD1\u6587","Discussed in":"\u76F8\u5173\u8BA8\u8BBA",Discusses:"\u8BA8\u8BBA\u7684\u9875\u9762","Names \
these APIs":"\u63D0\u5230\u7684 API","Mentioned by":"\u63D0\u5230\u5B83\u7684\u9875\u9762",Source:"\u6765\u6E90",Online:"\
\u5728\u7EBF\u9875\u9762","Also named":"\u522B\u540D",Category:"\u5206\u7C7B",Tags:"\u6807\u7B7E",Status:"\u72B6\u6001",
Authors:"\u4F5C\u8005",Date:"\u65E5\u671F","Other versions":"\u5176\u4ED6\u7248\u672C",same:"\u76F8\u540C",rename:"\u6539\u540D",
rewrite:"\u6539\u5199",drop:"\u5220\u9664",unsupported:"\u4E0D\u652F\u6301","keep the default":"\u4FDD\u6301\u9ED8\u8BA4",
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},r={};function L(e){Object.assign(r,e.toLowerCase().startsWith("zh")?V:H)}function m(e){
return Object.hasOwn(r.labels,e)?r.labels[e]:e}function P(e){return{en:"English",zh:"\u4E2D\u6587",ja:"\u65E5\u672C\u8A9E",
ko:"\uD55C\uAD6D\uC5B4"}[e]??e}function O(e,t,i){let o=[s("span",{class:"kb-kind"},m(e.type??e.kind)),s("span",{class:e.name?"kb-title kb-name":"kb-tit\
le"},e.name??e.title),e.section&&s("span",{class:"kb-section"},` \u203A ${e.section}`)],n=e.kind==="page"&&e.categories[0]?.
slice(1).filter(a=>a!==e.title).join(" \u203A ");return s("a",{class:"kb-hit",id:`kb-hit-${i}`,role:"option",tabindex:-1,
href:t},s("span",{class:"kb-head"},o),n&&s("span",{class:"kb-trail"},n),s("span",{class:"kb-snippet",lang:e.lang},W(e.snippet,
e.highlights)))}function W(e,t){let i=[...e],o=[],n=0;for(let[a,l]of t)o.push(i.slice(n,a).join(""),s("mark",{},i.slice(
a,l).join(""))),n=l;return[...o,i.slice(n).join("")]}var G={400:"query",404:"unknown",409:"unknown",422:"query"};function $(e,t,i=G[t]??"unavailable"){return Object.assign(new Error(
e),{status:t,code:i})}var K=150,J=15e3,f,j,M=0;function g(){return f||(f=Y().then(e=>e.open()),f.catch(()=>{f=void 0})),f}async function Y(){let e=new URL(
M?`kb-search.js?try=${M}`:"kb-search.js",import.meta.url);return j??=await new Promise((t,i)=>{let o=n=>i($(`${e} did no\
t load.`,void 0,n));setTimeout(o,J,"timeout"),import(e).then(t,()=>o("offline"))}).catch(t=>{throw M++,t}),j}function N(e){
return e.code==="query"?[r.failures.query," ",s("span",{lang:"en"},e.message)]:(console.warn(e),[r.failures[e.code]??r.failures.
unavailable])}function R(e,t){if(e.code==="query"||e.code==="unknown")return null;let[i,o]=e.code==="outdated"?[r.reload,
()=>location.reload()]:[r.retry,t];return s("button",{class:"kb-retry",type:"button",onclick:o},i)}var x=["kind","tag","source","lang"];async function z(e,t,i){let o=async n=>{let{facets:a}=await e.search(t,{...i,[n]:void 0,
limit:0,facets:!0});return[n,a[n]]};return Object.fromEntries(await Promise.all(x.filter(n=>i[n]).map(o)))}function q(e,t,i,o){
let n=e.querySelector(":focus")?.name,a=x.map(l=>{let d=i[l],h=Object.entries({...t[l],...d&&{[d]:t[l][d]??0}});if(!d&&l!==
n&&h.length<(l==="tag"?1:2))return null;let p={lang:P,kind:m}[l]??String,c=h.map(([b,B])=>s("option",{value:b,selected:b===
d},`${p(b)} (${B})`)),u=b=>o({...i,[l]:b.target.value||void 0}),v={name:l,class:d&&"kb-chosen","aria-label":r.filters[l],
onchange:u};return s("select",v,s("option",{value:""},r.all(r.filters[l])),c)});e.replaceChildren(...a.filter(Boolean)),
n&&e.querySelector(`[name=${n}]`).focus()}var D=10,y=100,Z=100,w=class{filters={};#t;#n;#o=-1;#s=0;#r;#d;#h;#p=s("p",{class:"kb-status",role:"status"});#i=s("div",
{class:"kb-filters"});#e=s("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#a=s("button",{class:"kb-more",
type:"button",hidden:!0,onclick:()=>this.#m()});constructor({onSearch:t,onExtend:i}={}){this.#t=t,this.#n=i,this.input=s(
"input",{class:"kb-input",type:"search",role:"combobox",placeholder:r.search,maxlength:1e3,autocomplete:"off",autocapitalize:"\
off",spellcheck:"false",enterkeyhint:"go","aria-label":r.search,"aria-autocomplete":"list","aria-controls":"kb-hits","ar\
ia-expanded":"false",oninput:n=>n.isComposing?this.#l():this.#k(),oncompositionend:()=>this.#k(),onkeydown:n=>this.#v(n)});
let o=s("div",{class:"kb-bar"},this.#p,this.#i);this.results=s("div",{class:"kb-results"},o,this.#e,this.#a),addEventListener(
"online",()=>this.#i.querySelector(".kb-retry")&&this.show())}get query(){return this.input.value.trim()}show(t=D){return this.#l(),
this.#h=this.#g(0,t),this.#h}clear(){this.#l(),this.#s++,this.#b(),this.#c([],0,""),this.#i.replaceChildren()}#u(){return this.#t?.(),
this.show()}#k(){this.#l(),this.#r=setTimeout(()=>this.#u(),Z)}#l(){clearTimeout(this.#r),this.#r=void 0}async#m(){if(this.
results.ariaBusy==="true")return;let t=this.#e.children.length;this.input.focus({preventScroll:!0}),await this.#g(t,D)&&
(this.#f(Math.min(t,this.#e.children.length-1)),this.#n?.(this.#e.children.length))}async#g(t,i){let{query:o,filters:n}=this;
if(!o)return this.clear();let a=++this.#s,l=[...this.#e.children].slice(0,t);this.#y(l);try{let d=await g(),[h,p]=await Promise.
all([Q(d,o,n,t,i),t||z(d,o,n)]);if(a!==this.#s)return!1;this.#b();let c=h.hits.map((u,v)=>O(u,d.link(u),t+v));return this.#c(
[...l,...c],h.total,X(h,o)),this.#i.querySelector(".kb-retry")?.remove(),t||q(this.#i,{...h.facets,...p},n,u=>this.#x(u)),
!0}catch(d){return a===this.#s&&this.#w(d,l,i),!1}}#x(t){this.filters=t,this.#u()}#y(t){this.results.ariaBusy="true",this.#d??=
setTimeout(()=>{this.#c(t,0,s("span",{class:"kb-spinner"}),r.searching),!t.length&&!this.#i.matches(":focus-within")&&this.#i.
replaceChildren()},K),!t.length&&this.#i.querySelector(".kb-retry")&&this.#i.replaceChildren()}#b(){clearTimeout(this.#d),
this.#d=void 0,this.results.ariaBusy="false"}#w(t,i,o){this.#b(),this.#c(i,0,r.searchFailed," ",...N(t));let n=()=>{this.
input.focus(),this.show(i.length+o)};this.#i.replaceChildren(R(t,n)??""),this.#p.scrollIntoView({block:"nearest"})}#c(t,i,...o){
let n=t[0]!==this.#e.firstChild;this.#e.replaceChildren(...t),this.#e.hidden=!t.length,this.#e.ariaLabel=r.results,this.#p.
replaceChildren(...o),this.#a.hidden=t.length>=i,this.#a.textContent=r.more,this.input.ariaExpanded=t.length>0,n&&(this.#f(
t.length?0:-1,!1),this.results.scrollTop=0)}#f(t,i=!0){this.#o=t;for(let[n,a]of[...this.#e.children].entries())a.ariaSelected=
n===t;let o=this.#e.children[t];o?this.input.setAttribute("aria-activedescendant",o.id):this.input.removeAttribute("aria\
-activedescendant"),i&&o?.scrollIntoView({block:"nearest"})}async#v(t){if(k(t))return;let i=this.#e.children.length,o={ArrowDown:1,
ArrowUp:-1}[t.key];o&&i?(t.preventDefault(),this.#o+o===i&&!this.#a.hidden?await this.#m():this.#f((this.#o+o+i)%i)):t.key===
"Enter"&&(t.preventDefault(),await(this.#r||!i&&this.results.ariaBusy!=="true"?this.#u():this.#h)&&this.#e.children[this.#o]?.
click())}};async function Q(e,t,i,o,n){let a=Array.from({length:Math.ceil(n/y)},(d,h)=>{let[p,c]=[o+h*y,Math.min(y,n-h*y)];
return e.search(t,{...i,limit:c,offset:p,facets:!p})}),l=await Promise.all(a);return{...l[0],hits:l.flatMap(({hits:d})=>d)}}
function X({total:e,corrected:t,approximate:i},o){if(!e)return r.nothing(o);let n=i?r.atMost(r.found(e)):r.found(e);return t?
r.corrected(n,t):n}var F=`/* A shadow root keeps the site's selectors out, but not what the element inherits. */
:where(.kb) { all: initial; display: block; direction: ltr; visibility: inherit; }
:host { display: inline-block; }
:host([floating]) { position: fixed; right: 16px; bottom: 16px; z-index: 1000; }
:host([floating]) .kb-open { box-shadow: 0 2px 12px #0003; }
.kb-open { display: flex; align-items: center; gap: 8px; width: 100%; color: var(--kb-dim); font-size: 14px; }
.kb-open:hover { border-color: var(--kb-link); }
.kb-open span { margin-right: auto; padding-right: 24px; }
dialog {
  width: min(720px, 100vw - 32px);
  max-height: 80vh;
  margin-top: 8vh;
  padding: 0;
  border: 1px solid var(--kb-line);
  border-radius: 12px;
  background: var(--kb-back);
  color: inherit;
  box-shadow: 0 16px 48px #0005;
}
dialog[open] { display: flex; flex-direction: column; }
dialog::backdrop { background: #10131a88; backdrop-filter: blur(2px); }
.kb-top { display: flex; gap: 8px; padding: 12px; }
.kb-top button { color: var(--kb-dim); font-size: 14px; }
.kb-results { padding: 0 12px; overflow-y: auto; overscroll-behavior: contain; }
.kb-hits { padding-bottom: 8px; }
.kb-keys { display: flex; gap: 16px; padding: 8px 16px; border-top: 1px solid var(--kb-line); color: var(--kb-dim); font\
-size: 12px; }
@media (max-width: 600px) {
  dialog { width: 100vw; max-width: none; height: 100dvh; max-height: none; margin: 0; border: 0; border-radius: 0; }
  .kb-open kbd, .kb-keys { display: none; }
  .kb-open span { padding-right: 0; }
}
@media print { :host { display: none; } }
`;function te(){let e=new OffscreenCanvas(1,1).getContext("2d");e.fillStyle=getComputedStyle(document.body).color,e.fillRect(
0,0,1,1);let[t,i,o]=e.getImageData(0,0,1,1).data;return t+i+o>384?"dark":"light"}var E=class extends HTMLElement{#t=new w;#n;#o;connectedCallback(){
this.shadowRoot||this.#s(),this.paint()}#s(){let t=()=>this.#n.close(),i=s("button",{type:"button",onclick:t},r.close),o=s(
"div",{class:"kb-field"},S("search"),this.#t.input),n=Object.entries({choose:"\u2191\u2193",open:"\u21B5",close:"Esc"}).
map(([c,u])=>s("span",{},s("kbd",{},u)," ",r.keys[c])),a=c=>{(c.target===this.#n||T(c)&&c.target.closest("a"))&&t()},l=c=>{
C(c)||(c.stopPropagation(),c.key==="Escape"&&(c.preventDefault(),k(c)||t()))};this.#n=s("dialog",{"aria-label":r.search,
onclick:a,onkeydown:l},s("div",{class:"kb-top"},o,i),this.#t.results,s("div",{class:"kb-keys","aria-hidden":"true"},n));
let h=s("button",{class:"kb-open",type:"button",part:"button",...{"aria-haspopup":"dialog","aria-keyshortcuts":"Control+\
K Meta+K"},onclick:()=>this.show()},S("search"),s("span",{},r.search),s("kbd",{"aria-hidden":"true"},I));this.#o=s("div",
{class:"kb"},h,this.#n);let p=new CSSStyleSheet;p.replaceSync(A+F),this.attachShadow({mode:"open"}).adoptedStyleSheets=[
p],this.shadowRoot.append(this.#o)}paint(){this.#o.style.colorScheme=this.getAttribute("theme")??te()}show(){this.paint(),
g();let t=x.filter(i=>this.dataset[i]&&!(i in this.#t.filters));for(let i of t)this.#t.filters[i]=this.dataset[i];this.#n.
open||(this.#n.showModal(),this.#t.show()),this.#t.input.focus(),this.#t.input.select()}};if(!customElements.get("kb-sea\
rch")){L(document.documentElement.lang),customElements.define("kb-search",E);let e=()=>[...document.querySelectorAll("kb\
-search")],t=()=>{e().length||document.body.append(s("kb-search",{floating:!0}));let i=()=>{for(let n of e())n.paint()};
matchMedia("(prefers-color-scheme: dark)").addEventListener("change",i);let o=new MutationObserver(i);for(let n of[document.
documentElement,document.body])o.observe(n,{attributes:!0})};document.readyState==="loading"?document.addEventListener("\
DOMContentLoaded",t):t(),document.addEventListener("keydown",i=>{!C(i)||i.defaultPrevented||(i.preventDefault(),(e().find(
o=>o.getClientRects().length)??e()[0])?.show())})}
