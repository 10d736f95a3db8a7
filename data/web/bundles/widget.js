function a(e,t={},...n){let i=document.createElement(e);for(let[o,s]of Object.entries(t))o.startsWith("on")?i.addEventListener(
o.slice(2),s):s!==!1&&s!=null&&i.setAttribute(o,s===!0?"":s);return i.append(...n.flat(1/0).filter(o=>o!=null&&o!==!1)),
i}var te={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"\
M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11\
v1",done:"m5 13 4 4 10-10"};function T(e){let[t,n]=["svg","path"].map(i=>document.createElementNS("http://www.w3.org/200\
0/svg",i));return t.setAttribute("viewBox","0 0 24 24"),t.setAttribute("class","kb-icon"),t.setAttribute("aria-hidden","\
true"),n.setAttribute("d",te[e]),t.append(n),t}function L(e){return!(e.button||e.ctrlKey||e.metaKey||e.shiftKey||e.altKey)}
function x(e){return(e.ctrlKey||e.metaKey)&&!e.altKey&&!e.shiftKey&&e.key?.toLowerCase()==="k"}function w(e){return e.isComposing||
e.keyCode===229}var P=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var R=`/* The colours, the controls and the list of hits, which the widget and the page share. */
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
`;var k="kb-searched";var ne=/^-|^(AND|OR|NOT)$|^(kind|tag|source|lang):/,O=new CSSStyleSheet;function $(e,t){let n=t.split(/\s+/).filter(s=>!ne.
test(s)),i=n.map(s=>s.replace(/^(name|param):|^["(`]+|[")(`*?]+$/g,"")).filter(s=>n.length===1||s.length>=4||/\P{ASCII}/u.
test(s)),o=[...e.querySelectorAll("mark")].map(s=>s.textContent);try{e.origin===location.origin&&localStorage.setItem(k,
JSON.stringify([...o,...i]))}catch{}}function N(e){let t=[];try{t=JSON.parse(localStorage.getItem(k))??[],localStorage.removeItem(
k)}catch{}let n=t.filter(Boolean).sort((r,l)=>l.length-r.length).map(r=>(/^[a-z]/i.test(r)?"(?<![a-z])":"")+r.replace(/[^\w\P{ASCII}]/gu,
"\\$&"));if(!CSS.highlights||(CSS.highlights.delete(k),!n.length))return;let[i,o]=[new RegExp(n.join("|"),"gi"),new Highlight],
s=document.createTreeWalker(e,NodeFilter.SHOW_TEXT);for(let r=s.nextNode();r;r=s.nextNode())for(let{index:l,0:h}of r.data.
matchAll(i)){let u={startOffset:l,endOffset:l+h.length};o.add(new StaticRange({startContainer:r,endContainer:r,...u}))}CSS.
highlights.set(k,o),O.replaceSync(`::highlight(${k}) { background: #ffe27a; color: #1c2128; }`),document.adoptedStyleSheets.
includes(O)||document.adoptedStyleSheets.push(O)}var ie={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Search\
ing\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:e=>`${e.toLocaleString("en")} ${e===
1?"result":"results"}`,corrected:(e,t)=>`Corrected to \u201C${t}\u201D: ${e}`,atMost:e=>`Up to ${e}`,nothing:e=>`Nothing\
 matches \u201C${e}\u201D`,others:e=>`${e.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Co\
uld not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"Th\
e site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been upd\
ated since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query c\
annot be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"L\
anguage",status:"Status"},all:e=>`${e}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the cont\
ent",breadcrumb:"Breadcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light an\
d dark",copy:"Copy",copied:"Copied",labels:{api:"API"}},re={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",
more:"\u66F4\u591A\u7ED3\u679C",moreEntries:"\u66F4\u591A\u6761\u76EE",searching:"\u6B63\u5728\u641C\u7D22\u2026",loading:"\
\u6B63\u5728\u52A0\u8F7D\u2026",retry:"\u91CD\u8BD5",reload:"\u5237\u65B0\u9875\u9762",found:e=>`${e} \u6761\u7ED3\u679C`,
corrected:(e,t)=>`\u5DF2\u6539\u4E3A\u641C\u7D22\u201C${t}\u201D\uFF0C${e}`,atMost:e=>`\u6700\u591A ${e}`,nothing:e=>`\u6CA1\u6709\
\u627E\u5230\u201C${e}\u201D`,others:e=>`\u8FD8\u6709 ${e} \u9879\u2026`,searchFailed:"\u641C\u7D22\u5931\u8D25\u3002",loadFailed:"\
\u52A0\u8F7D\u5931\u8D25",notFound:"\u9875\u9762\u4E0D\u5B58\u5728",failures:{offline:"\u65E0\u6CD5\u8FDE\u63A5\u5230\u7F51\u7AD9\uFF0C\u8BF7\u68C0\u67E5\u7F51\u7EDC\u3002",
timeout:"\u7F51\u7AD9\u54CD\u5E94\u8D85\u65F6\u3002",unavailable:"\u7F51\u7AD9\u672A\u80FD\u63D0\u4F9B\u641C\u7D22\u7D22\u5F15\u3002",
outdated:"\u672C\u9875\u6253\u5F00\u4E4B\u540E\uFF0C\u7F51\u7AD9\u5DF2\u7ECF\u66F4\u65B0\u3002",unknown:"\u6CA1\u6709\u8FD9\u4E2A\u9875\u9762\uFF0C\u5B83\u53EF\u80FD\u5DF2\u88AB\u79FB\u52A8\u6216\
\u5220\u9664\u3002",query:"\u65E0\u6CD5\u7406\u89E3\u8FD9\u4E2A\u67E5\u8BE2\uFF0C\u8BF7\u68C0\u67E5\u7B5B\u9009\u6761\u4EF6\u548C\u67E5\u8BE2\u957F\u5EA6\uFF1A"},
keys:{choose:"\u9009\u62E9",open:"\u6253\u5F00",close:"\u5173\u95ED"},filters:{kind:"\u7C7B\u578B",tag:"\u6807\u7B7E",source:"\
\u6765\u6E90",lang:"\u8BED\u8A00",status:"\u72B6\u6001"},all:e=>`${e}\uFF1A\u5168\u90E8`,home:"\u9996\u9875",tags:"\u6807\u7B7E",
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
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},c={};function q(e){Object.assign(c,e.toLowerCase().startsWith("zh")?re:ie)}function g(e){
return Object.hasOwn(c.labels,e)?c.labels[e]:e}function K(e){return{en:"English",zh:"\u4E2D\u6587","zh-hant":"\u7E41\u9AD4\u4E2D\u6587",
ja:"\u65E5\u672C\u8A9E",ko:"\uD55C\uAD6D\uC5B4"}[e]??e}function j(e,t,n,i){let o=[a("span",{class:"kb-kind"},g(e.status??e.type??e.kind)),a("span",{class:e.name?"kb-title kb-n\
ame":"kb-title"},e.name??e.title),e.section&&a("span",{class:"kb-section"},` \u203A ${e.section}`)],s=e.kind==="page"&&e.
categories[0]?.slice(1).filter(l=>l!==e.title).join(" \u203A "),r=({currentTarget:l})=>$(l,i);return a("a",{class:"kb-hi\
t",id:`kb-hit-${n}`,role:"option",tabindex:-1,href:t,onclick:r,onauxclick:r},a("span",{class:"kb-head"},o),s&&a("span",{
class:"kb-trail"},s),a("span",{class:"kb-snippet",lang:e.lang},se(e.snippet,e.highlights)))}function se(e,t){let n=[...e],
i=[],o=0;for(let[s,r]of t)i.push(n.slice(o,s).join(""),a("mark",{},n.slice(s,r).join(""))),o=r;return[...i,n.slice(o).join(
"")]}var ae={400:"query",404:"unknown",409:"unknown",422:"query"};function z(e,t,n=ae[t]??"unavailable"){return Object.assign(
new Error(e),{status:t,code:n})}var H=150,le=15e3,y,_,I=0;function S(){return y||(y=ce().then(e=>e.open()),y.catch(()=>{y=void 0})),y}async function ce(){
let e=new URL(I?`kb-search.js?try=${I}`:"kb-search.js",import.meta.url);return _??=await new Promise((t,n)=>{let i=o=>n(
z(`${e} did not load.`,void 0,o));setTimeout(i,le,"timeout"),import(e).then(t,()=>i("offline"))}).catch(t=>{throw I++,t}),
_}function D(e){return e.code==="query"?[c.failures.query," ",a("span",{lang:"en"},e.message)]:(console.warn(e),[c.failures[e.
code]??c.failures.unavailable])}function B(e,t){if(e.code==="query"||e.code==="unknown")return null;let[n,i]=e.code==="o\
utdated"?[c.reload,()=>location.reload()]:[c.retry,t];return a("button",{class:"kb-retry",type:"button",onclick:i},n)}var v=["kind","tag","source","lang","status"];async function F(e,t,n){let i=async o=>{let{facets:s}=await e.search(t,{...n,
[o]:void 0,limit:0,facets:!0});return[o,s[o]]};return Object.fromEntries(await Promise.all(v.filter(o=>n[o]).map(i)))}function U(e,t,n,i){
let o=e.querySelector(":focus")?.name,s=v.map(r=>{let l=[n[r]??[]].flat(),h=l.filter(b=>!t[r][b]).map(b=>[b,0]),u=Object.
entries({...t[r],...Object.fromEntries(h)});if(!l.length&&r!==o&&u.length<(["tag","status"].includes(r)?1:2))return null;
let p={lang:K,kind:g,status:g}[r]??String,d=u.map(([b,ee])=>a("option",{value:b,selected:b===l[0]},`${p(b)} (${ee})`));l.
length>1&&d.push(a("option",{selected:!0,disabled:!0},l.map(p).join(", ")));let f=b=>i({...n,[r]:b.target.value||void 0}),
Q={name:r,class:l.length>0&&"kb-chosen","aria-label":c.filters[r],onchange:f};return a("select",Q,a("option",{value:""},
c.all(c.filters[r])),d)});e.replaceChildren(...s.filter(Boolean)),o&&e.querySelector(`[name=${o}]`).focus()}var W=10,C=100,de=100,E=class{filters={};#t;#n;#i;#r;#u=!1;#s=-1;#a=0;#l;#p;#f;#b=a("p",{class:"kb-status",role:"status"});#o=a(
"div",{class:"kb-filters"});#e=a("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#c=a("button",{class:"kb\
-more",type:"button",hidden:!0,onclick:()=>this.#x()});constructor({onSearch:t,onExtend:n,reading:i,linkOf:o=(s,r)=>s.link(
r)}){this.#i=i,this.#r=o,this.#t=t,this.#n=n,this.input=a("input",{class:"kb-input",type:"search",role:"combobox",placeholder:c.
search,autocomplete:"off",autocapitalize:"off",spellcheck:"false",enterkeyhint:"go","aria-label":c.search,"aria-autocomp\
lete":"list","aria-controls":"kb-hits","aria-expanded":"false",oninput:r=>r.isComposing?this.#d():this.#y(),oncompositionend:()=>this.#y(),
onkeydown:r=>this.#E(r)});let s=a("div",{class:"kb-bar"},this.#b,this.#o);this.results=a("div",{class:"kb-results"},s,this.#e,
this.#c),addEventListener("online",()=>this.#o.querySelector(".kb-retry")&&this.show())}get query(){return this.input.value.
trim()}show(t=W){return this.#d(),this.#f=this.#w(0,t),this.#f}cancel(){this.#u=!1}clear(){this.#d(),this.#a++,this.#k(),
this.#h([],0,""),this.#o.replaceChildren()}#m(){return this.#t?.(),this.show()}#y(){this.#d(),this.#l=setTimeout(()=>this.#m(),
de)}#d(){clearTimeout(this.#l),this.#l=void 0}async#x(){if(this.results.ariaBusy==="true")return;let t=this.#e.children.
length;this.input.focus({preventScroll:!0}),await this.#w(t,W)&&(this.#g(Math.min(t,this.#e.children.length-1)),this.#n?.(
this.#e.children.length))}async#w(t,n){let{query:i,filters:o}=this;if(!i)return this.clear();let s=++this.#a,r=[...this.#e.
children].slice(0,t);this.#v(r);try{let l=await S(),[h,u]=await Promise.all([he(l,i,{...o,reading:this.#i()},t,n),t||F(l,
i,o)]);if(s!==this.#a)return!1;this.#k();let p=h.hits.map((d,f)=>j(d,this.#r(l,d),t+f,i));return this.#h([...r,...p],h.total,
ue(h,i)),this.#o.querySelector(".kb-retry")?.remove(),t||U(this.#o,{...h.facets,...u},o,d=>this.#S(d)),!0}catch(l){return s===
this.#a&&this.#C(l,r,n),!1}}#S(t){this.filters=t,this.#m()}#v(t){this.results.ariaBusy="true",this.#p??=setTimeout(()=>{
this.#h(t,0,a("span",{class:"kb-spinner"}),c.searching),!t.length&&!this.#o.matches(":focus-within")&&this.#o.replaceChildren()},
H),!t.length&&this.#o.querySelector(".kb-retry")&&this.#o.replaceChildren()}#k(){clearTimeout(this.#p),this.#p=void 0,this.
results.ariaBusy="false"}#C(t,n,i){this.#k(),this.#h(n,0,c.searchFailed," ",...D(t));let o=()=>{this.input.focus(),this.
show(n.length+i)};this.#o.replaceChildren(B(t,o)??""),this.#b.scrollIntoView({block:"nearest"})}#h(t,n,...i){let o=t[0]!==
this.#e.firstChild;this.#e.replaceChildren(...t),this.#e.hidden=!t.length,this.#e.ariaLabel=c.results,this.#b.replaceChildren(
...i),this.#c.hidden=t.length>=n,this.#c.textContent=c.more,this.input.ariaExpanded=t.length>0,o&&(this.#g(t.length?0:-1,
!1),this.results.scrollTop=0)}#g(t,n=!0){this.#s=t;for(let[o,s]of[...this.#e.children].entries())s.ariaSelected=o===t;let i=this.#e.
children[t];i?this.input.setAttribute("aria-activedescendant",i.id):this.input.removeAttribute("aria-activedescendant"),
n&&i?.scrollIntoView({block:"nearest"})}async#E(t){if(w(t))return;this.#u=t.key==="Enter";let n=this.#e.children.length,
i={ArrowDown:1,ArrowUp:-1}[t.key];i&&n?(t.preventDefault(),this.#s+i===n&&!this.#c.hidden?await this.#x():this.#g((this.#s+
i+n)%n)):t.key==="Enter"&&(t.preventDefault(),await(this.#l||!n&&this.results.ariaBusy!=="true"?this.#m():this.#f)&&this.#u&&
this.#e.children[this.#s]?.click())}};async function he(e,t,n,i,o){let s=Array.from({length:Math.ceil(o/C)},(l,h)=>{let[
u,p]=[i+h*C,Math.min(C,o-h*C)];return e.search(t,{...n,limit:p,offset:u,facets:!u})}),r=await Promise.all(s);return{...r[0],
hits:r.flatMap(({hits:l})=>l)}}function ue({total:e,corrected:t,approximate:n},i){if(!e)return c.nothing(i);let o=n?c.atMost(
c.found(e)):c.found(e);return t?c.corrected(o,t):o}var pe=[{bar:".md-header__inner",before:".md-header__source",unused:".md-search, .md-header label[for=__search]",keys:["\
/","s","f"]},{openers:".search-button__button, form.bd-search"}];function V(){return pe.find(({bar:e,openers:t})=>document.
querySelector(e??t))}function m(){return["[role=main]","main","article"].map(t=>document.querySelector(t)).find(Boolean)??
document.body}function J(){let e=new OffscreenCanvas(1,1).getContext("2d",{willReadFrequently:!0}),t=i=>{e.clearRect(0,0,
1,1),e.fillStyle=i,e.fillRect(0,0,1,1);let[o,s,r,l]=e.getImageData(0,0,1,1).data;return{isLight:o+s+r>384,isSolid:l>127}},
n=m().querySelector("p")??m();for(let i=m()===document.body?n:m();i;i=i.parentElement){let{backgroundColor:o,backgroundImage:s}=getComputedStyle(
i);if(s!=="none")break;let{isLight:r,isSolid:l}=t(o);if(l)return r?"light":"dark"}return t(getComputedStyle(n).color).isLight?
"dark":"light"}function Z(){let e=[...document.querySelectorAll("footer, [role=contentinfo], .footer, #footer")].at(-1),
{top:t,height:n}=e?.getBoundingClientRect()??{};return n&&t>0?Math.max(0,innerHeight-t):0}var G=`/* A shadow root keeps the site's selectors out, but not what the element inherits. */
:where(.kb) { all: initial; display: block; direction: ltr; visibility: inherit; }
:host { display: inline-block; }
:host([floating]) { position: fixed; right: 16px; bottom: 16px; z-index: 1000; }
:host([floating]) .kb-open { box-shadow: 0 2px 12px #0003; }
:host([no-button]) { position: absolute; }
:host([no-button]) .kb-open { display: none; }
:host([in-bar]) { flex: none; margin-inline: 4px; }
:host([in-bar]) .kb { color: inherit; }
:host([in-bar]) .kb-open { border-color: transparent; background: #0002; }
:host([in-bar]) :is(.kb-open, .kb-open kbd) { color: inherit; }
:host([in-bar]) .kb-open:is(:hover, :focus-visible) { border-color: currentColor; outline-color: currentColor; }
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
  color: var(--kb-text);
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
  :host([in-bar]) .kb-open span { position: absolute; clip-path: inset(50%); }
}
@media print { :host { display: none; } }
`;function be(e,t){!(e.ctrlKey||e.touches?.length>1)&&!(t.contains(e.target)&&t.scrollHeight>t.clientHeight)&&e.preventDefault()}
function me(e,t){t.href.split("#")[0]===location.href.split("#")[0]&&(e.preventDefault(),history.pushState({kbIsHit:!0},
"",t.href),history.scrollRestoration="manual",location.reload())}var A=class extends HTMLElement{#t=new E({reading:()=>document.
documentElement.lang});#n;#i;connectedCallback(){this.shadowRoot||this.#r(),this.paint()}#r(){let t=()=>{this.#t.cancel(),
this.#n.close()},n=a("button",{type:"button",onclick:t},c.close),i=a("div",{class:"kb-field"},T("search"),this.#t.input),
o=Object.entries({choose:"\u2191\u2193",open:"\u21B5",close:"Esc"}).map(([d,f])=>a("span",{},a("kbd",{},f)," ",c.keys[d])),
s=d=>{let f=L(d)&&d.target.closest("a");(d.target===this.#n||f)&&t(),f&&me(d,f)},r=d=>be(d,this.#t.results),l=d=>{x(d)||
(d.stopPropagation(),d.key==="Escape"&&(d.preventDefault(),w(d)||t()))};this.#n=a("dialog",{"aria-label":c.search,onclick:s,
onkeydown:l,oncancel:t,onwheel:r,ontouchmove:r},a("div",{class:"kb-top"},i,n),this.#t.results,a("div",{class:"kb-keys","\
aria-hidden":"true"},o));let u=a("button",{class:"kb-open",type:"button",part:"button",...{"aria-haspopup":"dialog","ari\
a-keyshortcuts":"Control+K Meta+K"},onclick:()=>this.show()},T("search"),a("span",{},c.search),a("kbd",{"aria-hidden":"t\
rue"},P));this.#i=a("div",{class:"kb"},u,this.#n);let p=new CSSStyleSheet;p.replaceSync(R+G),this.attachShadow({mode:"op\
en"}).adoptedStyleSheets=[p],this.shadowRoot.append(this.#i)}paint(){this.#i.style.colorScheme=this.getAttribute("theme")??
J()}show(){this.paint(),S();let t=v.filter(n=>this.dataset[n]&&!(n in this.#t.filters));for(let n of t)this.#t.filters[n]=
this.dataset[n];this.#n.open||(this.#n.showModal(),this.#t.show()),this.#t.input.focus(),this.#t.input.select()}},M=()=>[
...document.querySelectorAll("kb-search")];function X(e){e.preventDefault(),(M().find(t=>t.getClientRects().length)??M()[0])?.
show()}function ke({unused:e,openers:t,keys:n=[]}){for(let o of e?document.querySelectorAll(e):[])o.remove();let i=o=>{let s=o.
composedPath()[0].closest?.("input, textarea, select, [contenteditable], dialog"),r=n.includes(o.key)&&!s&&!(o.ctrlKey||
o.metaKey||o.altKey);(o.type==="keydown"?r||x(o):t&&o.target.closest?.(t))&&(o.stopImmediatePropagation(),X(o))};for(let o of[
"keydown","click","beforeinput"])addEventListener(o,i,!0)}function ge(e){let t=a("kb-search",{floating:!e,"in-bar":!!e?.
bar,"no-button":e&&!e.bar}),n=e?.bar?document.querySelector(e.bar):document.body;if(n.insertBefore(t,e?.bar?n.querySelector(
`:scope > ${e.before}`):null),e)return;let i=()=>t.style.setProperty("margin-bottom",`${Z()}px`);for(let o of["scroll","\
resize","load"])addEventListener(o,i,{capture:!0,passive:!0});i()}function Y(){let e=V();e&&ke(e),M().length||ge(e);let t=()=>{
for(let o of M())o.paint()};matchMedia("(prefers-color-scheme: dark)").addEventListener("change",t),addEventListener("tr\
ansitionend",o=>o.target.contains(m())&&t());let n=new MutationObserver(t);for(let o of[document.documentElement,document.
body])n.observe(o,{attributes:!0});N(m());let i=()=>{t(),history.state?.kbIsHit&&(history.replaceState(null,""),history.
scrollRestoration="auto",location.hash&&location.replace(location.href))};document.readyState==="complete"?i():addEventListener(
"load",()=>setTimeout(i))}customElements.get("kb-search")||(q(document.documentElement.lang),customElements.define("kb-s\
earch",A),document.readyState==="loading"?document.addEventListener("DOMContentLoaded",Y):Y(),document.addEventListener(
"keydown",e=>x(e)&&!e.defaultPrevented&&X(e)));
