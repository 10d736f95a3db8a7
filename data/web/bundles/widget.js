function a(e,t={},...o){let i=document.createElement(e);for(let[n,r]of Object.entries(t))n.startsWith("on")?i.addEventListener(
n.slice(2),r):r!==!1&&r!=null&&i.setAttribute(n,r===!0?"":r);return i.append(...o.flat(1/0).filter(n=>n!=null&&n!==!1)),
i}var ne={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"\
M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11\
v1",done:"m5 13 4 4 10-10"};function A(e){let[t,o]=["svg","path"].map(i=>document.createElementNS("http://www.w3.org/200\
0/svg",i));return t.setAttribute("viewBox","0 0 24 24"),t.setAttribute("class","kb-icon"),t.setAttribute("aria-hidden","\
true"),o.setAttribute("d",ne[e]),t.append(o),t}function R(e){return!(e.button||e.ctrlKey||e.metaKey||e.shiftKey||e.altKey)}
function x(e){return(e.ctrlKey||e.metaKey)&&!e.altKey&&!e.shiftKey&&e.key?.toLowerCase()==="k"}function w(e){return e.isComposing||
e.keyCode===229}var $=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var N=`/* The colours, the controls and the list of hits, which the widget and the page share. */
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
`;var m="kb-searched";var re=/^-|^(AND|OR|NOT)$|^(kind|tag|source|lang):/,I=new CSSStyleSheet;function K(e,t){let o=t.split(/\s+/).filter(r=>!re.
test(r)),i=o.map(r=>r.replace(/^(name|param):|^["(`]+|[")(`*?]+$/g,"")).filter(r=>o.length===1||r.length>=4||/\P{ASCII}/u.
test(r)),n=[...e.querySelectorAll("mark")].map(r=>r.textContent);try{e.origin===location.origin&&localStorage.setItem(m,
JSON.stringify([...n,...i]))}catch{}}function j(e){let t=[];try{t=JSON.parse(localStorage.getItem(m))??[],localStorage.removeItem(
m)}catch{}let o=t.filter(Boolean).sort((s,l)=>l.length-s.length).map(s=>(/^[a-z]/i.test(s)?"(?<![a-z])":"")+s.replace(/[^\w\P{ASCII}]/gu,
"\\$&"));if(!CSS.highlights||(CSS.highlights.delete(m),!o.length))return;let[i,n]=[new RegExp(o.join("|"),"gi"),new Highlight],
r=document.createTreeWalker(e,NodeFilter.SHOW_TEXT);for(let s=r.nextNode();s;s=r.nextNode())for(let{index:l,0:h}of s.data.
matchAll(i)){let p={startOffset:l,endOffset:l+h.length};n.add(new StaticRange({startContainer:s,endContainer:s,...p}))}CSS.
highlights.set(m,n),I.replaceSync(`::highlight(${m}) { background: #ffe27a; color: #1c2128; }`),document.adoptedStyleSheets.
includes(I)||document.adoptedStyleSheets.push(I)}var se={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Search\
ing\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:e=>`${e.toLocaleString("en")} ${e===
1?"result":"results"}`,corrected:(e,t)=>`Corrected to \u201C${t}\u201D: ${e}`,atMost:e=>`Up to ${e}`,nothing:e=>`Nothing\
 matches \u201C${e}\u201D`,others:e=>`${e.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Co\
uld not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"Th\
e site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been upd\
ated since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query c\
annot be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"L\
anguage",status:"Status"},all:e=>`${e}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the cont\
ent",breadcrumb:"Breadcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light an\
d dark",copy:"Copy",copied:"Copied",labels:{api:"API"}},ae={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",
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
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},c={};function q(e){Object.assign(c,e.toLowerCase().startsWith("zh")?ae:se)}function g(e){
return Object.hasOwn(c.labels,e)?c.labels[e]:e}function z(e){return{en:"English",zh:"\u4E2D\u6587","zh-hant":"\u7E41\u9AD4\u4E2D\u6587",
ja:"\u65E5\u672C\u8A9E",ko:"\uD55C\uAD6D\uC5B4"}[e]??e}function _(e,t,o,i){let n=[a("span",{class:"kb-kind"},g(e.status??e.type??e.kind)),a("span",{class:e.name?"kb-title kb-n\
ame":"kb-title"},e.name??e.title),e.section&&a("span",{class:"kb-section"},` \u203A ${e.section}`)],r=e.kind==="page"&&e.
categories[0]?.slice(1).filter(l=>l!==e.title).join(" \u203A "),s=({currentTarget:l})=>K(l,i);return a("a",{class:"kb-hi\
t",id:`kb-hit-${o}`,role:"option",tabindex:-1,href:t,onclick:s,onauxclick:s},a("span",{class:"kb-head"},n),r&&a("span",{
class:"kb-trail"},r),a("span",{class:"kb-snippet",lang:e.lang},le(e.snippet,e.highlights)))}function le(e,t){let o=[...e],
i=[],n=0;for(let[r,s]of t)i.push(o.slice(n,r).join(""),a("mark",{},o.slice(r,s).join(""))),n=s;return[...i,o.slice(n).join(
"")]}var ce={400:"query",404:"unknown",409:"unknown",422:"query"};function D(e,t,o=ce[t]??"unavailable"){return Object.assign(
new Error(e),{status:t,code:o})}var B=150,de=15e3,y,H,L=0;function S(){return y||(y=he().then(e=>e.open()),y.catch(()=>{y=void 0})),y}async function he(){
let e=new URL(L?`kb-search.js?try=${L}`:"kb-search.js",import.meta.url);return H??=await new Promise((t,o)=>{let i=n=>o(
D(`${e} did not load.`,void 0,n));setTimeout(i,de,"timeout"),import(e).then(t,()=>i("offline"))}).catch(t=>{throw L++,t}),
H}function F(e){return e.code==="query"?[c.failures.query," ",a("span",{lang:"en"},e.message)]:(console.warn(e),[c.failures[e.
code]??c.failures.unavailable])}function U(e,t){if(e.code==="query"||e.code==="unknown")return null;let[o,i]=e.code==="o\
utdated"?[c.reload,()=>location.reload()]:[c.retry,t];return a("button",{class:"kb-retry",type:"button",onclick:i},o)}var v=["kind","tag","source","lang","status"],W=/(?:^|\s+)status:(\w+)(?!\S)/g;function C(e){let t=[...e.matchAll(W)].map(
([,i])=>i.toLowerCase()),o=!/["()]|\b(OR|AND|NOT)\b/.test(e);return t.length&&o?{status:t,rest:e.replace(W,"")}:null}async function V(e,t,o){
let i={status:C(t)?.rest},n=async r=>{let s={...o,[r]:void 0,limit:0,facets:!0};return[r,(await e.search(i[r]||t,s)).facets[r]]};
return Object.fromEntries(await Promise.all(v.filter(r=>o[r]||i[r]).map(n)))}function J(e,t,o,i){let n=e.querySelector("\
:focus")?.name,r=v.map(s=>{let l=[o[s]??[]].flat(),h=l.filter(b=>!t[s][b]).map(b=>[b,0]),p=Object.entries({...t[s],...Object.
fromEntries(h)});if(!l.length&&s!==n&&p.length<(["tag","status"].includes(s)?1:2))return null;let f={lang:z,kind:g,status:g}[s]??
String,d=p.map(([b,oe])=>a("option",{value:b,selected:b===l[0]},`${f(b)} (${oe})`));l.length>1&&d.push(a("option",{selected:!0,
disabled:!0},l.map(f).join(", ")));let u=b=>i(s,b.target.value||void 0),O={name:s,class:l.length>0&&"kb-chosen","aria-la\
bel":c.filters[s],onchange:u};return a("select",O,a("option",{value:""},c.all(c.filters[s])),d)});e.replaceChildren(...r.
filter(Boolean)),n&&e.querySelector(`[name=${n}]`).focus()}var Z=10,E=100,ue=100,T=class{filters={};#t;#n;#i;#r;#y;#u=!1;#s=-1;#a=0;#l;#p;#f;#b=a("p",{class:"kb-status",role:"stat\
us"});#o=a("div",{class:"kb-filters"});#e=a("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#c=a("button",
{class:"kb-more",type:"button",hidden:!0,onclick:()=>this.#w()});constructor({onSearch:t,onExtend:o,onFound:i,reading:n,
linkOf:r=(s,l)=>s.link(l)}){this.#r=n,this.#y=r,this.#t=t,this.#n=o,this.#i=i,this.input=a("input",{class:"kb-input",type:"\
search",role:"combobox",placeholder:c.search,autocomplete:"off",autocapitalize:"off",spellcheck:"false",enterkeyhint:"go",
"aria-label":c.search,"aria-autocomplete":"list","aria-controls":"kb-hits","aria-expanded":"false",oninput:l=>l.isComposing?
this.#d():this.#x(),oncompositionend:()=>this.#x(),onkeydown:l=>this.#T(l)});let s=a("div",{class:"kb-bar"},this.#b,this.#o);
this.results=a("div",{class:"kb-results"},s,this.#e,this.#c),addEventListener("online",()=>this.#o.querySelector(".kb-re\
try")&&this.show())}get query(){return this.input.value.trim()}show(t=Z){return this.#d(),this.#f=this.#S(0,t),this.#f}cancel(){
this.#u=!1}clear(){this.#d(),this.#a++,this.#m(),this.#h([],0,""),this.#o.replaceChildren()}#k(){return this.#t?.(),this.
show()}#x(){this.#d(),this.#l=setTimeout(()=>this.#k(),ue)}#d(){clearTimeout(this.#l),this.#l=void 0}async#w(){if(this.results.
ariaBusy==="true")return;let t=this.#e.children.length;this.input.focus({preventScroll:!0}),await this.#S(t,Z)&&(this.#g(
Math.min(t,this.#e.children.length-1)),this.#n?.(this.#e.children.length))}async#S(t,o){let{query:i,filters:n}=this;if(!i)
return this.clear();let r=++this.#a,s=[...this.#e.children].slice(0,t);this.#C(s);try{let l=await S(),[h,p]=await Promise.
all([pe(l,i,{...n,reading:this.#r()},t,o),t||V(l,i,n)]);if(r!==this.#a)return!1;this.#m();let f=h.hits.map((u,O)=>_(u,this.#y(
l,u),t+O,i));this.#h([...s,...f],h.total,fe(h,i)),this.#o.querySelector(".kb-retry")?.remove();let d={...n,status:C(i)?.
status??n.status};return t||J(this.#o,{...h.facets,...p},d,(...u)=>this.#v(...u)),this.#i?.(),!0}catch(l){return r===this.#a&&
this.#E(l,s,o),!1}}#v(t,o){let i=t==="status"&&C(this.query);i&&(this.input.value=`${i.rest} ${o?`status:${o}`:""}`.trim()),
this.filters={...this.filters,[t]:i?void 0:o},this.#k()}#C(t){this.results.ariaBusy="true",this.#p??=setTimeout(()=>{this.#h(
t,0,a("span",{class:"kb-spinner"}),c.searching),!t.length&&!this.#o.matches(":focus-within")&&this.#o.replaceChildren()},
B),!t.length&&this.#o.querySelector(".kb-retry")&&this.#o.replaceChildren()}#m(){clearTimeout(this.#p),this.#p=void 0,this.
results.ariaBusy="false"}#E(t,o,i){this.#m(),this.#h(o,0,c.searchFailed," ",...F(t));let n=()=>{this.input.focus(),this.
show(o.length+i)};this.#o.replaceChildren(U(t,n)??""),this.#b.scrollIntoView({block:"nearest"})}#h(t,o,...i){let n=t[0]!==
this.#e.firstChild;this.#e.replaceChildren(...t),this.#e.hidden=!t.length,this.#e.ariaLabel=c.results,this.#b.replaceChildren(
...i),this.#c.hidden=t.length>=o,this.#c.textContent=c.more,this.input.ariaExpanded=t.length>0,n&&(this.#g(t.length?0:-1,
!1),this.results.scrollTop=0)}#g(t,o=!0){this.#s=t;for(let[n,r]of[...this.#e.children].entries())r.ariaSelected=n===t;let i=this.#e.
children[t];i?this.input.setAttribute("aria-activedescendant",i.id):this.input.removeAttribute("aria-activedescendant"),
o&&i?.scrollIntoView({block:"nearest"})}async#T(t){if(w(t))return;this.#u=t.key==="Enter";let o=this.#e.children.length,
i={ArrowDown:1,ArrowUp:-1}[t.key];i&&o?(t.preventDefault(),this.#s+i===o&&!this.#c.hidden?await this.#w():this.#g((this.#s+
i+o)%o)):t.key==="Enter"&&(t.preventDefault(),await(this.#l||!o&&this.results.ariaBusy!=="true"?this.#k():this.#f)&&this.#u&&
this.#e.children[this.#s]?.click())}};async function pe(e,t,o,i,n){let r=Array.from({length:Math.ceil(n/E)},(l,h)=>{let[
p,f]=[i+h*E,Math.min(E,n-h*E)];return e.search(t,{...o,limit:f,offset:p,facets:!p})}),s=await Promise.all(r);return{...s[0],
hits:s.flatMap(({hits:l})=>l)}}function fe({total:e,corrected:t,approximate:o},i){if(!e)return c.nothing(i);let n=o?c.atMost(
c.found(e)):c.found(e);return t?c.corrected(n,t):n}var be=[{bar:".md-header__inner",before:".md-header__source",unused:".md-search, .md-header label[for=__search]",keys:["\
/","s","f"]},{openers:".search-button__button, form.bd-search"}];function G(){return be.find(({bar:e,openers:t})=>document.
querySelector(e??t))}function k(){return["[role=main]","main","article"].map(t=>document.querySelector(t)).find(Boolean)??
document.body}function Y(){let e=new OffscreenCanvas(1,1).getContext("2d",{willReadFrequently:!0}),t=i=>{e.clearRect(0,0,
1,1),e.fillStyle=i,e.fillRect(0,0,1,1);let[n,r,s,l]=e.getImageData(0,0,1,1).data;return{isLight:n+r+s>384,isSolid:l>127}},
o=k().querySelector("p")??k();for(let i=k()===document.body?o:k();i;i=i.parentElement){let{backgroundColor:n,backgroundImage:r}=getComputedStyle(
i);if(r!=="none")break;let{isLight:s,isSolid:l}=t(n);if(l)return s?"light":"dark"}return t(getComputedStyle(o).color).isLight?
"dark":"light"}function X(){let e=[...document.querySelectorAll("footer, [role=contentinfo], .footer, #footer")].at(-1),
{top:t,height:o}=e?.getBoundingClientRect()??{};return o&&t>0?t:1/0}var Q=`/* A shadow root keeps the site's selectors out, but not what the element inherits. */
:where(.kb) { all: initial; display: block; direction: ltr; visibility: inherit; }
:host { display: inline-block; }
:host([floating]) { position: fixed; z-index: 1000; }
:host([floating]) { right: calc(100% + 16px - var(--kb-right, 100%)); bottom: calc(100% + 16px - var(--kb-bottom, 100%))\
; }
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
`;function me(e,t){!(e.ctrlKey||e.touches?.length>1)&&!(t.contains(e.target)&&t.scrollHeight>t.clientHeight)&&e.preventDefault()}
function ge(e,t){t.href.split("#")[0]===location.href.split("#")[0]&&(e.preventDefault(),history.pushState({kbIsHit:!0},
"",t.href),history.scrollRestoration="manual",location.reload())}var P=class extends HTMLElement{#t=new T({reading:()=>document.
documentElement.lang});#n;#i;connectedCallback(){this.shadowRoot||this.#r(),this.paint()}#r(){let t=()=>{this.#t.cancel(),
this.#n.close()},o=a("button",{type:"button",onclick:t},c.close),i=a("div",{class:"kb-field"},A("search"),this.#t.input),
n=Object.entries({choose:"\u2191\u2193",open:"\u21B5",close:"Esc"}).map(([d,u])=>a("span",{},a("kbd",{},u)," ",c.keys[d])),
r=d=>{let u=R(d)&&d.target.closest("a");(d.target===this.#n||u)&&t(),u&&ge(d,u)},s=d=>me(d,this.#t.results),l=d=>{x(d)||
(d.stopPropagation(),d.key==="Escape"&&(d.preventDefault(),w(d)||t()))};this.#n=a("dialog",{"aria-label":c.search,onclick:r,
onkeydown:l,oncancel:t,onwheel:s,ontouchmove:s},a("div",{class:"kb-top"},i,o),this.#t.results,a("div",{class:"kb-keys","\
aria-hidden":"true"},n));let p=a("button",{class:"kb-open",type:"button",part:"button",...{"aria-haspopup":"dialog","ari\
a-keyshortcuts":"Control+K Meta+K"},onclick:()=>this.show()},A("search"),a("span",{},c.search),a("kbd",{"aria-hidden":"t\
rue"},$));this.#i=a("div",{class:"kb"},p,this.#n);let f=new CSSStyleSheet;f.replaceSync(N+Q),this.attachShadow({mode:"op\
en"}).adoptedStyleSheets=[f],this.shadowRoot.append(this.#i)}paint(){this.#i.style.colorScheme=this.getAttribute("theme")??
Y()}show(){this.paint(),S();let t=v.filter(o=>this.dataset[o]&&!(o in this.#t.filters));for(let o of t)this.#t.filters[o]=
this.dataset[o];this.#n.open||(this.#n.showModal(),this.#t.show()),this.#t.input.focus(),this.#t.input.select()}},M=()=>[
...document.querySelectorAll("kb-search")];function te(e){e.preventDefault(),(M().find(t=>t.getClientRects().length)??M()[0])?.
show()}function ye({unused:e,openers:t,keys:o=[]}){for(let n of e?document.querySelectorAll(e):[])n.remove();let i=n=>{let r=n.
composedPath()[0].closest?.("input, textarea, select, [contenteditable], dialog"),s=o.includes(n.key)&&!r&&!(n.ctrlKey||
n.metaKey||n.altKey);(n.type==="keydown"?s||x(n):t&&n.target.closest?.(t))&&(n.stopImmediatePropagation(),te(n))};for(let n of[
"keydown","click","beforeinput"])addEventListener(n,i,!0)}function xe(e){let t=a("kb-search",{floating:!e,"in-bar":!!e?.
bar,"no-button":e&&!e.bar}),o=e?.bar?document.querySelector(e.bar):document.body;if(o.insertBefore(t,e?.bar?o.querySelector(
`:scope > ${e.before}`):null),e)return;let i=()=>{let{offsetLeft:n,offsetTop:r,width:s,height:l}=visualViewport;t.style.
setProperty("--kb-right",`${n+s}px`),t.style.setProperty("--kb-bottom",`${Math.min(r+l,X())}px`)};for(let n of["scroll",
"resize","load"])for(let r of[window,visualViewport])r.addEventListener(n,i,{capture:!0,passive:!0});i()}function ee(){let e=G();
e&&ye(e),M().length||xe(e);let t=()=>{for(let n of M())n.paint()};matchMedia("(prefers-color-scheme: dark)").addEventListener(
"change",t),addEventListener("transitionend",n=>n.target.contains(k())&&t());let o=new MutationObserver(t);for(let n of[
document.documentElement,document.body])o.observe(n,{attributes:!0});j(k());let i=()=>{t(),history.state?.kbIsHit&&(history.
replaceState(null,""),history.scrollRestoration="auto",location.hash&&location.replace(location.href))};document.readyState===
"complete"?i():addEventListener("load",()=>setTimeout(i))}customElements.get("kb-search")||(q(document.documentElement.lang),
customElements.define("kb-search",P),document.readyState==="loading"?document.addEventListener("DOMContentLoaded",ee):ee(),
document.addEventListener("keydown",e=>x(e)&&!e.defaultPrevented&&te(e)));
