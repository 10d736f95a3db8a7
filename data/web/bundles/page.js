function r(e,t={},...n){let s=document.createElement(e);for(let[o,i]of Object.entries(t))o.startsWith("on")?s.addEventListener(
o.slice(2),i):i!==!1&&i!=null&&s.setAttribute(o,i===!0?"":i);return s.append(...n.flat(1/0).filter(o=>o!=null&&o!==!1)),
s}var Ze={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"\
M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11\
v1",done:"m5 13 4 4 10-10"};function w(e){let[t,n]=["svg","path"].map(s=>document.createElementNS("http://www.w3.org/200\
0/svg",s));return t.setAttribute("viewBox","0 0 24 24"),t.setAttribute("class","kb-icon"),t.setAttribute("aria-hidden","\
true"),n.setAttribute("d",Ze[e]),t.append(n),t}function we(e){return!(e.button||e.ctrlKey||e.metaKey||e.shiftKey||e.altKey)}
function ke(e){return(e.ctrlKey||e.metaKey)&&!e.altKey&&!e.shiftKey&&e.key?.toLowerCase()==="k"}function Se(e){return e.
isComposing||e.keyCode===229}var xe=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var Ye={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Search\
ing\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:e=>`${e.toLocaleString("en")} ${e===
1?"result":"results"}`,corrected:(e,t)=>`Corrected to \u201C${t}\u201D: ${e}`,atMost:e=>`Up to ${e}`,nothing:e=>`Nothing\
 matches \u201C${e}\u201D`,others:e=>`${e.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Co\
uld not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"Th\
e site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been upd\
ated since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query c\
annot be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"L\
anguage"},all:e=>`${e}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the content",breadcrumb:"\
Breadcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light and dark",copy:"Cop\
y",copied:"Copied",labels:{api:"API"}},Je={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",
more:"\u66F4\u591A\u7ED3\u679C",moreEntries:"\u66F4\u591A\u6761\u76EE",searching:"\u6B63\u5728\u641C\u7D22\u2026",loading:"\
\u6B63\u5728\u52A0\u8F7D\u2026",retry:"\u91CD\u8BD5",reload:"\u5237\u65B0\u9875\u9762",found:e=>`${e} \u6761\u7ED3\u679C`,
corrected:(e,t)=>`\u5DF2\u6539\u4E3A\u641C\u7D22\u201C${t}\u201D\uFF0C${e}`,atMost:e=>`\u6700\u591A ${e}`,nothing:e=>`\u6CA1\u6709\
\u627E\u5230\u201C${e}\u201D`,others:e=>`\u8FD8\u6709 ${e} \u9879\u2026`,searchFailed:"\u641C\u7D22\u5931\u8D25\u3002",loadFailed:"\
\u52A0\u8F7D\u5931\u8D25",notFound:"\u9875\u9762\u4E0D\u5B58\u5728",failures:{offline:"\u65E0\u6CD5\u8FDE\u63A5\u5230\u7F51\u7AD9\uFF0C\u8BF7\u68C0\u67E5\u7F51\u7EDC\u3002",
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
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},c={};function ve(e){Object.assign(c,e.toLowerCase().startsWith("zh")?Je:Ye)}function f(e){
return Object.hasOwn(c.labels,e)?c.labels[e]:e}function E(e){return{en:"English",zh:"\u4E2D\u6587",ja:"\u65E5\u672C\u8A9E",
ko:"\uD55C\uAD6D\uC5B4"}[e]??e}function Ee(e,t,n){let s=[r("span",{class:"kb-kind"},f(e.type??e.kind)),r("span",{class:e.name?"kb-title kb-name":"kb-ti\
tle"},e.name??e.title),e.section&&r("span",{class:"kb-section"},` \u203A ${e.section}`)],o=e.kind==="page"&&e.categories[0]?.
slice(1).filter(i=>i!==e.title).join(" \u203A ");return r("a",{class:"kb-hit",id:`kb-hit-${n}`,role:"option",tabindex:-1,
href:t},r("span",{class:"kb-head"},s),o&&r("span",{class:"kb-trail"},o),r("span",{class:"kb-snippet",lang:e.lang},Qe(e.snippet,
e.highlights)))}function Qe(e,t){let n=[...e],s=[],o=0;for(let[i,a]of t)s.push(n.slice(o,i).join(""),r("mark",{},n.slice(
i,a).join(""))),o=a;return[...s,n.slice(o).join("")]}var Xe={400:"query",404:"unknown",409:"unknown",422:"query"};function B(e,t,n=Xe[t]??"unavailable"){return Object.assign(
new Error(e),{status:t,code:n})}var _=150,et=15e3,R,Le,te=0;function x(){return R||(R=tt().then(e=>e.open()),R.catch(()=>{R=void 0})),R}async function tt(){
let e=new URL(te?`kb-search.js?try=${te}`:"kb-search.js",import.meta.url);return Le??=await new Promise((t,n)=>{let s=o=>n(
B(`${e} did not load.`,void 0,o));setTimeout(s,et,"timeout"),import(e).then(t,()=>s("offline"))}).catch(t=>{throw te++,t}),
Le}function L(e){return e.code==="query"?[c.failures.query," ",r("span",{lang:"en"},e.message)]:(console.warn(e),[c.failures[e.
code]??c.failures.unavailable])}function j(e,t){if(e.code==="query"||e.code==="unknown")return null;let[n,s]=e.code==="o\
utdated"?[c.reload,()=>location.reload()]:[c.retry,t];return r("button",{class:"kb-retry",type:"button",onclick:s},n)}var D=["kind","tag","source","lang"];async function Ce(e,t,n){let s=async o=>{let{facets:i}=await e.search(t,{...n,[o]:void 0,
limit:0,facets:!0});return[o,i[o]]};return Object.fromEntries(await Promise.all(D.filter(o=>n[o]).map(s)))}function Te(e,t,n,s){
let o=e.querySelector(":focus")?.name,i=D.map(a=>{let u=n[a],l=Object.entries({...t[a],...u&&{[u]:t[a][u]??0}});if(!u&&a!==
o&&l.length<(a==="tag"?1:2))return null;let h={lang:E,kind:f}[a]??String,p=l.map(([y,I])=>r("option",{value:y,selected:y===
u},`${h(y)} (${I})`)),m=y=>s({...n,[a]:y.target.value||void 0}),q={name:a,class:u&&"kb-chosen","aria-label":c.filters[a],
onchange:m};return r("select",q,r("option",{value:""},c.all(c.filters[a])),p)});e.replaceChildren(...i.filter(Boolean)),
o&&e.querySelector(`[name=${o}]`).focus()}var $e=10,U=100,nt=100,F=class{filters={};#t;#o;#r=-1;#i=0;#n;#a;#c;#l=r("p",{class:"kb-status",role:"status"});#s=r("di\
v",{class:"kb-filters"});#e=r("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#u=r("button",{class:"kb-mo\
re",type:"button",hidden:!0,onclick:()=>this.#y()});constructor({onSearch:t,onExtend:n}={}){this.#t=t,this.#o=n,this.input=
r("input",{class:"kb-input",type:"search",role:"combobox",placeholder:c.search,maxlength:1e3,autocomplete:"off",autocapitalize:"\
off",spellcheck:"false",enterkeyhint:"go","aria-label":c.search,"aria-autocomplete":"list","aria-controls":"kb-hits","ar\
ia-expanded":"false",oninput:o=>o.isComposing?this.#h():this.#g(),oncompositionend:()=>this.#g(),onkeydown:o=>this.#x(o)});
let s=r("div",{class:"kb-bar"},this.#l,this.#s);this.results=r("div",{class:"kb-results"},s,this.#e,this.#u),addEventListener(
"online",()=>this.#s.querySelector(".kb-retry")&&this.show())}get query(){return this.input.value.trim()}show(t=$e){return this.#h(),
this.#c=this.#b(0,t),this.#c}clear(){this.#h(),this.#i++,this.#m(),this.#d([],0,""),this.#s.replaceChildren()}#p(){return this.#t?.(),
this.show()}#g(){this.#h(),this.#n=setTimeout(()=>this.#p(),nt)}#h(){clearTimeout(this.#n),this.#n=void 0}async#y(){if(this.
results.ariaBusy==="true")return;let t=this.#e.children.length;this.input.focus({preventScroll:!0}),await this.#b(t,$e)&&
(this.#f(Math.min(t,this.#e.children.length-1)),this.#o?.(this.#e.children.length))}async#b(t,n){let{query:s,filters:o}=this;
if(!s)return this.clear();let i=++this.#i,a=[...this.#e.children].slice(0,t);this.#k(a);try{let u=await x(),[l,h]=await Promise.
all([st(u,s,o,t,n),t||Ce(u,s,o)]);if(i!==this.#i)return!1;this.#m();let p=l.hits.map((m,q)=>Ee(m,u.link(m),t+q));return this.#d(
[...a,...p],l.total,ot(l,s)),this.#s.querySelector(".kb-retry")?.remove(),t||Te(this.#s,{...l.facets,...h},o,m=>this.#w(
m)),!0}catch(u){return i===this.#i&&this.#S(u,a,n),!1}}#w(t){this.filters=t,this.#p()}#k(t){this.results.ariaBusy="true",
this.#a??=setTimeout(()=>{this.#d(t,0,r("span",{class:"kb-spinner"}),c.searching),!t.length&&!this.#s.matches(":focus-wi\
thin")&&this.#s.replaceChildren()},_),!t.length&&this.#s.querySelector(".kb-retry")&&this.#s.replaceChildren()}#m(){clearTimeout(
this.#a),this.#a=void 0,this.results.ariaBusy="false"}#S(t,n,s){this.#m(),this.#d(n,0,c.searchFailed," ",...L(t));let o=()=>{
this.input.focus(),this.show(n.length+s)};this.#s.replaceChildren(j(t,o)??""),this.#l.scrollIntoView({block:"nearest"})}#d(t,n,...s){
let o=t[0]!==this.#e.firstChild;this.#e.replaceChildren(...t),this.#e.hidden=!t.length,this.#e.ariaLabel=c.results,this.#l.
replaceChildren(...s),this.#u.hidden=t.length>=n,this.#u.textContent=c.more,this.input.ariaExpanded=t.length>0,o&&(this.#f(
t.length?0:-1,!1),this.results.scrollTop=0)}#f(t,n=!0){this.#r=t;for(let[o,i]of[...this.#e.children].entries())i.ariaSelected=
o===t;let s=this.#e.children[t];s?this.input.setAttribute("aria-activedescendant",s.id):this.input.removeAttribute("aria\
-activedescendant"),n&&s?.scrollIntoView({block:"nearest"})}async#x(t){if(Se(t))return;let n=this.#e.children.length,s={
ArrowDown:1,ArrowUp:-1}[t.key];s&&n?(t.preventDefault(),this.#r+s===n&&!this.#u.hidden?await this.#y():this.#f((this.#r+
s+n)%n)):t.key==="Enter"&&(t.preventDefault(),await(this.#n||!n&&this.results.ariaBusy!=="true"?this.#p():this.#c)&&this.#e.
children[this.#r]?.click())}};async function st(e,t,n,s,o){let i=Array.from({length:Math.ceil(o/U)},(u,l)=>{let[h,p]=[s+
l*U,Math.min(U,o-l*U)];return e.search(t,{...n,limit:p,offset:h,facets:!h})}),a=await Promise.all(i);return{...a[0],hits:a.
flatMap(({hits:u})=>u)}}function ot({total:e,corrected:t,approximate:n},s){if(!e)return c.nothing(s);let o=n?c.atMost(c.
found(e)):c.found(e);return t?c.corrected(o,t):o}function g(e,...t){let n=`?${new URLSearchParams(e.map(s=>["category",s]))}`;return r("a",{href:n},t.length?t:e.at(-1))}
function K(e){return e.branch==="mapping"&&e.path.length===1?f(e.title):e.title}function H(e,t=e.name??e.title){return r(
"a",{href:`?${new URLSearchParams({entry:e.id})}`},t)}function V(e){let t=e.map((s,o)=>r("li",{},g(e.slice(0,o+1)))),n=r(
"li",{},r("a",{href:"?"},c.home));return r("nav",{class:"trail","aria-label":c.breadcrumb},r("ol",{},n,t))}var oe=document.querySelector("main"),W=!1,ne;history.scrollRestoration="manual";function P(e){history.replaceState({...history.
state,...e},"")}function z(){clearTimeout(ne),ne=void 0,W&&P({scrolled:scrollY,unfolded:se().map(e=>e.open)})}function se(){
return[...oe.querySelectorAll("article details:not(.contents *)")]}function G(){z(),W=!1}function Ae(){try{return decodeURIComponent(
location.hash.slice(1))}catch{return location.hash.slice(1)}}function C(){let{scrolled:e,unfolded:t}=history.state??{};for(let[
s,o]of se().entries())o.open=t?.[s]??o.open;let n=e===void 0&&Ae()&&oe.querySelector(`#${CSS.escape(Ae())}`);if(n){for(let s of se())
s.open||=s.contains(n);n.dispatchEvent(new Event("kb-reveal",{bubbles:!0})),n.scrollIntoView()}else scrollTo(0,e??0);W=!0}
addEventListener("scroll",()=>{ne??=setTimeout(z,400)});addEventListener("popstate",()=>{W=!1});addEventListener("before\
unload",z);oe.addEventListener("toggle",z,!0);var T=document.documentElement,re=new Map,$=T.dataset.languages.split(" ").filter(Boolean);function ie(e){try{return localStorage.
getItem(`kb-${e}`)??re.get(e)}catch{return re.get(e)}}function Me(e,t){try{localStorage.setItem(`kb-${e}`,t)}catch{re.set(
e,t)}}function Z(){return[...$.includes(ie("language"))?[ie("language")]:[],...navigator.languages.map(t=>t.split("-")[0])]}
function b(){return Z().find(e=>$.includes(e))??$[0]}function qe(e){Me("language",e),Y()}function Ie(){let e=T.style.colorScheme?
T.style.colorScheme==="dark":matchMedia("(prefers-color-scheme: dark)").matches;Me("theme",e?"light":"dark"),Y()}function Y(){
T.lang=Z().find(e=>e==="en"||e==="zh")??"en",T.style.colorScheme=ie("theme")??"",ve(T.lang)}var ae=100,Re=12,rt=12,it=6;function k(e){return e.filter(t=>t.count)}function ce(e){return[g(e.path)," ",r("small",{},e.
count.toLocaleString("en"))]}function at(e){let t=k(e.children),n=t.slice(0,it).map(o=>g(o.path));t.length>n.length&&n.push(
g(e.path,c.others(t.length-n.length)));let s=n.map(o=>r("li",{},o));return r("li",{},r("p",{},ce(e)),r("ul",{},s))}function le(e,t=1/0){
let n=k(e),s=n.filter(l=>k(l.children).length),o=new Set(s.sort((l,h)=>h.count-l.count).slice(0,t)),i=n.filter(l=>o.has(
l)).map(at),a=n.filter(l=>!o.has(l)).map(l=>r("li",{},ce(l)));return[r("ul",{class:"categories"},i),r("ul",{class:"chips"},
a)].filter(l=>l.children.length)}function Pe(e){let t=e.type&&r("small",{},f(e.type)),n=r("li",{},H(e)," ",t,r("span",{},
e.summary));return n.classList.toggle("named",!!e.name),n}async function ct(e,t){let{entries:n}=await e.tree(t.path,{limit:Re+
1,lang:b()}),s=n.slice(0,Re).map(Pe);return n.length>s.length&&s.push(r("li",{},g(t.path,`${c.moreEntries}\u2026`))),[r(
"h2",{},g(t.path,K(t))," ",ce(t).at(-1)),le(t.children,rt),s.length>0&&r("ul",{class:"entries columns"},s)]}async function Ne(e,t){
let n=k((await e.tree([],{lang:b()})).categories),s=n.filter(a=>a.branch==="tag"),o=await Promise.all(n.filter(a=>!s.includes(
a)).map(a=>ct(e,a))),i=s.length>0&&[r("h2",{},c.tags),le(s)];return{nodes:[r("div",{class:"view wide"},r("h1",{},t),o,i)]}}
async function Oe(e,t){let n=o=>o.filter(({branch:i})=>i==="tag").flatMap(i=>[i,...n(i.children)]),s=n((await e.tree()).
categories).find(({slug:o,title:i})=>(o??i)===t);if(!s)throw B(`there is no tag "${t}".`,404);return ue(e,s.path)}async function ue(e,t){
let n=r("ul",{class:"entries"}),s=r("p",{role:"alert"}),o=r("button",{class:"kb-more",type:"button",onclick:a},c.moreEntries);
async function i(){let y={limit:ae+1,offset:n.children.length,lang:b()},I=await e.tree(t,y);return n.append(...I.entries.
slice(0,ae).map(Pe)),o.hidden=I.entries.length<=ae,I}async function a(){o.ariaBusy!=="true"&&(o.ariaBusy="true",o.replaceChildren(
r("span",{class:"kb-spinner"}),c.loading),s.replaceChildren(),await i().catch(y=>s.append(...L(y))),n.isConnected&&P({shown:n.
children.length}),o.ariaBusy="false",o.textContent=s.textContent?c.retry:c.moreEntries)}let u=history.state?.shown??0,l=await i();
for(;n.children.length<u&&!o.hidden;)await i();let h=l.path.at(-1),p=[V(l.path.slice(0,-1)),r("h1",{},h)],m=l.introduction&&
r("p",{class:"lead"},l.introduction),q=r("div",{class:"view wide"},p,m,le(l.categories),n,s,o);return{title:h,nodes:[q],
place:{paths:[l.path]}}}var lt=5e4,ut=1500,Be=/^(?:>>>|\.\.\.|\$)(?: |$)/,J=/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/,he=/\b(?:0x[\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?)\b/,
_e=/\b[A-Za-z_]\w*(?=\()/,je=/(?<!\S)#.*/,de=e=>new RegExp(`(?<![\\w.-])(?:${e.replaceAll(" ","|")})(?![\\w-])`),ht=[[/^(py(thon\d?|con)?|ipython\d?|signature)$/,
{output:/(?<=^(?:>>>|\.\.\.).*\n)(?:(?!>>>|\.\.\.).*\n?)+/,prompt:/^(?:>>>|\.\.\.)(?: |$)/,comment:/#.*/,string:new RegExp(
`"""[^]*?"""|'''[^]*?'''|${J.source}`),keyword:de("and as assert async await break class continue def del elif else exce\
pt finally for from global if import in is lambda nonlocal not or pass raise return try while with yield"),number:new RegExp(
`${he.source}|\\b(?:None|True|False)\\b`),call:new RegExp(`^ *@[\\w.]+|${_e.source}`)}],[/^(c|cc|cpp|c\+\+|cu|cuda|cs|csharp|go|java|js|javascript|jsx|ts|typescript|rust|proto|protobuf)$/,
{comment:/(?<!:)\/\/.*|\/\*[\s\S]*?\*\//,string:J,keyword:new RegExp(`^ *# *\\w+|${de("async auto await bool break case \
catch class const continue double else enum export float fn for func function if impl import int let message namespace n\
ew private public return static struct switch template throw try typename use using var virtual void while").source}`),number:he,
call:_e}],[/^(sh|bash|zsh|shell|console|shell-session|dockerfile)$/,{prompt:/^\$ /,comment:je,string:J,keyword:de("if th\
en else fi for do done while case esac export"),number:/\$\{?\w+\}?/,call:/(?<= )--?[A-Za-z][\w-]*/}],[/^(ya?ml|json5?|toml|ini|cfg)$/,
{comment:je,call:/"[^"\n]*"(?=:)|(?<=^[ -]*)[\w.][\w.-]*(?=:\s| ?=)/,keyword:/^\[.*\]$/,string:J,number:new RegExp(`${he.
source}|\\b(?:true|false|null)\\b`)}]].map(([e,t])=>{let n=Object.entries(t).map(([s,o])=>`(?<${s}>${o.source})`);return{
names:e,tokens:new RegExp(n.join("|"),"gm")}});function De(e){let t=e.textContent,n=e.dataset.language?.toLowerCase()??(/^>>> /m.
test(t)?"pycon":""),s=t.length<lt&&ht.find(({names:i})=>i.test(n));s&&e.firstChild.replaceChildren(...dt(t,s.tokens));let o=r(
"div",{class:"code"});e.replaceWith(o),o.append(e),navigator.clipboard&&o.append(mt(t))}function*dt(e,t){let n=0;for(let s of e.
matchAll(t)){let o=Object.keys(s.groups).find(i=>s.groups[i]!==void 0);yield e.slice(n,s.index),yield r("span",{class:`c\
ode-${o}`},s[0]),n=s.index+s[0].length}yield e.slice(n)}function pt(e){let t=e.split(`
`);if(!/^(>>>|\$) /.test(t.find(s=>s.trim()&&!s.startsWith("#"))??""))return e;let n=(s,o)=>Be.test(s)||t[o-1]?.endsWith(
"\\");return t.filter(n).map(s=>s.replace(Be,"")).join(`
`)}function mt(e){let t=r("button",{class:"tool",type:"button",onclick:s}),n=(o,i)=>{t.title=t.ariaLabel=o,t.replaceChildren(
w(i))};async function s(){await navigator.clipboard.writeText(pt(e)),n(c.copied,"done"),setTimeout(n,ut,c.copy,"copy")}return n(
c.copy,"copy"),t}var ft=3,gt=120,pe=matchMedia("(min-width: 1200px)"),N=[];function Ue(e){if(N=[...e.querySelectorAll("h2, h3, h4")].filter(
o=>!o.closest("details, .comment, .tabs")).map((o,i)=>{o.id||=`kb-section-${i}`;let a=`#${encodeURIComponent(o.id)}`,u=r(
"a",{href:a,class:o.localName},o.textContent);return o.append(r("a",{class:"anchor",href:a,tabindex:-1,title:c.sectionLink,
"aria-hidden":"true"})),{heading:o,link:u}}),N.length<ft)return;let n=N.map(({link:o})=>r("li",{},o)),s=r("details",{},r(
"summary",{},c.onThisPage),r("ul",{},n));e.append(r("nav",{class:"contents","aria-label":c.onThisPage},s)),Fe()}function Fe(){
let e=document.querySelector(".contents");e&&(e.firstChild.open=pe.matches,document.querySelector(pe.matches?".view":"h1").
after(e))}addEventListener("scroll",()=>{let e=N.findLast(({heading:t})=>t.getBoundingClientRect().top<gt);for(let t of N)
t.link.ariaCurrent=t===e?"location":null});pe.addEventListener("change",Fe);var me='.admonition[data-kind="tab"]';function Ke(e){for(let t of e.querySelectorAll(`${me}:not(${me} + *)`)){let n=[t];
for(;n.at(-1).nextElementSibling?.matches(me);)n.push(n.at(-1).nextElementSibling);n.length>1&&yt(n)}}function yt(e){let t=e.
map((o,i)=>{let a=o.querySelector(":scope > .kind");return a?.remove(),o.ariaLabel=a?.textContent??String(i+1),o.className=
"",o.role="tabpanel",o.addEventListener("kb-reveal",()=>n(i)),r("button",{type:"button",role:"tab",onclick:()=>n(i),onkeydown:l=>{
let h={ArrowRight:1,ArrowLeft:-1}[l.key];h&&n((i+h+t.length)%t.length).focus()}},o.ariaLabel)});function n(o){for(let[i,
a]of t.entries())a.ariaSelected=i===o,a.tabIndex=i===o?0:-1,e[i].hidden=i!==o;return t[o]}let s=r("div",{class:"tabs"},r(
"div",{role:"tablist"},t));e[0].before(s),s.append(...e),n(0)}async function He(e,t,n){let s=await e.entry(t),o=r("template");o.innerHTML=s.html,bt(o.content,s,[n,...Z()]);let i=r("a\
rticle",{},o.content);for(let l of i.querySelectorAll(".label"))l.textContent=f(l.textContent),l.lang=document.documentElement.
lang;for(let l of i.querySelectorAll("pre"))De(l);Ke(i);let a=s.categories[0]??[],u=[r("div",{class:"view"},V(a),i)];return{
title:s.name??s.title,nodes:u,place:{paths:s.categories,entry:s},onShown:()=>Ue(i)}}function bt(e,t,n){let s=[...e.querySelectorAll(
"section.text")];if(s.length<2)return;let o=n.map(a=>s.find(u=>u.lang===a)).find(Boolean)??s[0],i=s.map(({lang:a})=>{let u=`\
?${new URLSearchParams({entry:t.id,lang:a})}`;return r("a",{href:u,lang:a,hreflang:a,"aria-current":a===o.lang&&"true"},
E(a))});o.before(r("nav",{class:"languages","aria-label":c.filters.lang},i));for(let a of e.querySelectorAll("section.te\
xt, [data-lang]"))(a.dataset.lang??a.lang)!==o.lang&&a.remove()}var O=document.querySelector("header"),wt=O.querySelector(".home");function Ve(e,t,n){let s=O.querySelector("select:focu\
s");e.placeholder=e.ariaLabel=c.search,O.replaceChildren(r("a",{class:"skip",href:"#",onclick:kt},c.skip),t.button(),wt,
r("div",{class:"kb-field",role:"search"},w("search"),e,St()),r("div",{class:"settings"},$.length>1&&xt(n),vt())),s&&O.querySelector(
"select").focus()}function kt(e){e.preventDefault(),document.querySelector("main").focus()}function St(){return r("kbd",
{"aria-hidden":"true"},xe)}function xt(e){let t=$.map(s=>r("option",{value:s,lang:s,selected:s===b()},E(s))),n=s=>e(s.target.
value);return r("select",{"aria-label":c.readIn,onchange:n},t)}function vt(){let e={class:"tool",type:"button",title:c.theme,
"aria-label":c.theme};return r("button",{...e,onclick:Ie},w("theme"))}document.addEventListener("keydown",e=>{if(!(e.key===
"/"&&!e.ctrlKey&&!e.metaKey&&!e.target.matches("input, select"))&&!ke(e))return;e.preventDefault();let n=O.querySelector(
"input");n.focus(),n.select()});var fe=40,Q=matchMedia("(max-width: 899px)"),X=class{root=r("nav",{class:"sidebar",id:"kb-sidebar"});#t;#o;#r=0;constructor(){
let t=()=>{this.root.popover=Q.matches?"auto":null,this.show(this.#o)};this.root.popover=Q.matches?"auto":null,this.root.
addEventListener("toggle",()=>this.show(this.#o)),Q.addEventListener("change",t)}button(){this.root.ariaLabel=c.menu;let t={
class:"tool menu",type:"button",popovertarget:this.root.id,"aria-label":c.menu};return r("button",t,w("menu"))}close(){this.
root.matches(":popover-open")&&this.root.hidePopover()}reset(){this.#t=void 0}async show(t){if(this.#o=t,Q.matches&&!this.
root.matches(":popover-open"))return;let n=++this.#r,s=await this.#i(),[o,i]=[s,void 0];for(let h of t?.paths.find(p=>s.
some(m=>m.has(p)))??[])i=o.find(p=>p.title===h),o=i.open();if(await i?.loading,n!==this.#r)return;this.root.querySelector(
"[aria-current]")?.removeAttribute("aria-current");let a=t?.entry?i?.linkTo(t.entry):i?.link;if(!a)return;a.ariaCurrent=
"page";let[u,l]=[a.getBoundingClientRect(),this.root.getBoundingClientRect()];(u.top<l.top||u.bottom>l.bottom)&&(this.root.
scrollTop+=u.top-l.top-l.height/3)}#i(){return this.#t??=(async()=>{let{categories:t}=await(await x()).tree([],{lang:b()}),
n=k(t).map(a=>new ge(a)),[s,o]=[!0,!1].map(a=>n.filter(u=>u.isTag===a)),i=a=>r("ul",{},a.map(({item:u})=>u));return this.
root.replaceChildren(i(o),...s.length?[r("p",{},c.tags),i(s)]:[]),o.length===1&&o[0].open(),n})().catch(()=>(this.reset(),
[])),this.#t}},ge=class e{#t;#o;#r=new Map;#i=new Set;#n=r("ul");#a=r("div",{hidden:!0});#c;constructor(t){this.#t=t,this.
title=t.title,this.isTag=t.branch==="tag",this.link=g(t.path,K(t));let n=()=>this.#a.hidden?this.open():this.#e(!1),s={type:"\
button","aria-label":t.title,"aria-expanded":"false",onclick:n};this.#c=r("button",s,w("open")),this.item=r("li",{},r("d\
iv",{class:"row"},this.link,this.#c),this.#a)}has([t,...n],s=this.#t){return s.title===t&&(!n.length||k(s.children).some(
o=>this.has(n,o)))}open(){if(!this.#o){this.#o=k(this.#t.children).map(n=>new e(n));let t=r("ul",{},this.#o.map(({item:n})=>n));
this.#a.append(...this.#t.branch==="module"?[t,this.#n]:[this.#n,t])}return this.loading??=this.#u(),this.#e(!0),this.#o}linkTo(t){
return this.#r.has(t.id)||this.#n.insertBefore(this.#l(t),this.#n.querySelector(".rest")),this.#r.get(t.id)}#l(t){let n=H(
t,t.kind==="api"?this.#s(t):void 0);return t.name&&(n.title=t.name),this.#r.set(t.id,n),r("li",{},n)}#s({name:t,type:n}){
let[s,o]=t.split(".").reverse();return n==="class"&&this.#i.add(s),o===this.title||this.#i.has(o)?/^[A-Z]/.test(o)?`.${s}`:
s:n==="method"||n==="property"?`${o}.${s}`:s}#e(t){this.#a.hidden=!t,this.#c.ariaExpanded=t}async#u(){let{path:t}=this.#t,
n=r("li",{class:"rest"},g(t,`${c.moreEntries}\u2026`));this.#n.replaceChildren(r("li",{class:"rest"},r("span",{class:"kb\
-spinner"})));try{let{entries:s}=await(await x()).tree(t,{limit:fe+1,lang:b()}),o=s.slice(0,fe).map(i=>this.#l(i));this.#n.
replaceChildren(...o,...s.length>fe?[n]:[])}catch{this.#n.replaceChildren(n),this.loading=void 0}}};Y();var ee=document.title,S=document.querySelector("main"),d=new F({onSearch:Et,onExtend:e=>P({shown:e})}),M=new X,be,A=0;
function ye({title:e,nodes:t,onShown:n}){document.title=e?`${e} \xB7 ${ee}`:ee,S.replaceChildren(...t),n?.()}function We(){
be=location.search,A++,S.ariaBusy="false",d.results.isConnected?document.title=`${d.query} \xB7 ${ee}`:ye({title:d.query,
nodes:[r("h1",{class:"unseen"},c.results),d.results]})}function Et(){let e=new URLSearchParams(location.search).has("q");
if(!d.query&&!e)return;let t=Object.entries({q:d.query,...d.filters}).filter(([,n])=>n);if(G(),history[e?"replaceState":
"pushState"](null,"",`?${new URLSearchParams(d.query?t:[])}`),!d.query)return void v();We(),C()}async function Lt(e){try{
let t=await x();return e.has("entry")?await He(t,e.get("entry"),e.get("lang")):e.has("tag")?await Oe(t,e.get("tag")):await(e.
has("category")?ue(t,e.getAll("category")):Ne(t,ee))}catch(t){let n=t.code==="unknown"?c.notFound:c.loadFailed,s=j(t,v)??
r("a",{href:"?"},c.home),o=[r("h1",{},n),r("p",{role:"alert"},L(t)),s];return{title:n,nodes:[r("div",{class:"view"},o)],
hasFailed:!0}}}async function v(){let e=new URLSearchParams(location.search);if(d.input.value=e.get("q")??"",d.filters=d.
query?Object.fromEntries(D.map(i=>[i,e.get(i)??void 0])):{},d.clear(),d.query){We(),M.show();let i=A;await d.show(history.
state?.shown),i===A&&C();return}be=location.search;let t=++A;S.ariaBusy="true";let n=r("p",{class:"view",role:"status"},
r("span",{class:"kb-spinner"}),c.loading),s=setTimeout(()=>t===A&&ye({nodes:[n]}),_),o=await Lt(e);clearTimeout(s),t===A&&
(S.ariaBusy="false",ye(o),!o.hasFailed&&(C(),M.show(o.place)))}function ze(){Ve(d.input,M,e=>{let t=new URL(location.href);
t.searchParams.delete("lang"),G(),t.searchParams.has("entry")&&history.replaceState(null,"",t),Ge(e),v()})}function Ge(e){
qe(e),M.reset(),ze()}document.addEventListener("click",e=>{let t=e.target.closest("a[href]"),n=o=>o.origin+o.pathname.replace(
/index\.html$/,"");if(!t||e.defaultPrevented||!we(e)||n(t)!==n(location))return;e.preventDefault();let s=t.search===location.
search&&!!t.hash;if(G(),history.pushState(null,"",(t.search||"?")+t.hash),t.hreflang&&Ge(t.hreflang),M.close(),s)return C();
S.focus({preventScroll:!0}),v()});addEventListener("popstate",()=>location.search===be?C():v());addEventListener("online",
()=>S.querySelector(".view > .kb-retry")&&v());S.before(M.root);ze();S.replaceChildren();v();
