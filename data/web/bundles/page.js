function i(e,t={},...n){let o=document.createElement(e);for(let[s,r]of Object.entries(t))s.startsWith("on")?o.addEventListener(
s.slice(2),r):r!==!1&&r!=null&&o.setAttribute(s,r===!0?"":r);return o.append(...n.flat(1/0).filter(s=>s!=null&&s!==!1)),
o}var St={search:"M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",menu:"M4 6h16M4 12h16M4 18h16",theme:"\
M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",open:"m9 6 6 6-6 6",copy:"M9 9h11v11H9zM5 15H4V4h11\
v1",done:"m5 13 4 4 10-10"};function L(e){let[t,n]=["svg","path"].map(o=>document.createElementNS("http://www.w3.org/200\
0/svg",o));return t.setAttribute("viewBox","0 0 24 24"),t.setAttribute("class","kb-icon"),t.setAttribute("aria-hidden","\
true"),n.setAttribute("d",St[e]),t.append(n),t}function Ne(e){return!(e.button||e.ctrlKey||e.metaKey||e.shiftKey||e.altKey)}
function Re(e){return(e.ctrlKey||e.metaKey)&&!e.altKey&&!e.shiftKey&&e.key?.toLowerCase()==="k"}function qe(e){return e.
isComposing||e.keyCode===229}var Me=/Mac|iPhone|iPad/.test(navigator.platform)?"\u2318 K":"Ctrl K";var O="kb-searched";var kt=/^-|^(AND|OR|NOT)$|^(kind|tag|source|lang):/,ue=new CSSStyleSheet;function Pe(e,t){let n=t.split(/\s+/).filter(r=>!kt.
test(r)),o=n.map(r=>r.replace(/^(name|param):|^["(`]+|[")(`*?]+$/g,"")).filter(r=>n.length===1||r.length>=4||/\P{ASCII}/u.
test(r)),s=[...e.querySelectorAll("mark")].map(r=>r.textContent);try{e.origin===location.origin&&localStorage.setItem(O,
JSON.stringify([...s,...o]))}catch{}}function _e(e){let t=[];try{t=JSON.parse(localStorage.getItem(O))??[],localStorage.
removeItem(O)}catch{}let n=t.filter(Boolean).sort((a,l)=>l.length-a.length).map(a=>(/^[a-z]/i.test(a)?"(?<![a-z])":"")+a.
replace(/[^\w\P{ASCII}]/gu,"\\$&"));if(!CSS.highlights||(CSS.highlights.delete(O),!n.length))return;let[o,s]=[new RegExp(
n.join("|"),"gi"),new Highlight],r=document.createTreeWalker(e,NodeFilter.SHOW_TEXT);for(let a=r.nextNode();a;a=r.nextNode())
for(let{index:l,0:u}of a.data.matchAll(o)){let d={startOffset:l,endOffset:l+u.length};s.add(new StaticRange({startContainer:a,
endContainer:a,...d}))}CSS.highlights.set(O,s),ue.replaceSync(`::highlight(${O}) { background: #ffe27a; color: #1c2128; \
}`),document.adoptedStyleSheets.includes(ue)||document.adoptedStyleSheets.push(ue)}var xt={search:"Search",close:"Close",results:"Results",more:"More results",moreEntries:"More entries",searching:"Search\
ing\u2026",loading:"Loading\u2026",retry:"Try again",reload:"Reload the page",found:e=>`${e.toLocaleString("en")} ${e===
1?"result":"results"}`,corrected:(e,t)=>`Corrected to \u201C${t}\u201D: ${e}`,atMost:e=>`Up to ${e}`,nothing:e=>`Nothing\
 matches \u201C${e}\u201D`,others:e=>`${e.toLocaleString("en")} more\u2026`,searchFailed:"Search failed.",loadFailed:"Co\
uld not load",notFound:"Not found",failures:{offline:"The site could not be reached. Check your connection.",timeout:"Th\
e site took too long to answer.",unavailable:"The site could not send the search index.",outdated:"The site has been upd\
ated since this page was opened.",unknown:"There is no such page. It may have been moved or removed.",query:"The query c\
annot be read:"},keys:{choose:"choose",open:"open",close:"close"},filters:{kind:"Kind",tag:"Tag",source:"Source",lang:"L\
anguage",status:"Status"},all:e=>`${e}: all`,home:"Home",tags:"Tags",menu:"Menu",readIn:"Read in",skip:"Skip to the cont\
ent",breadcrumb:"Breadcrumb",onThisPage:"On this page",sectionLink:"Link to this section",theme:"Switch between light an\
d dark",copy:"Copy",copied:"Copied",labels:{api:"API"}},vt={search:"\u641C\u7D22",close:"\u5173\u95ED",results:"\u641C\u7D22\u7ED3\u679C",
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
"set a value":"\u9700\u8981\u8BBE\u7F6E"}},c={};function je(e){Object.assign(c,e.toLowerCase().startsWith("zh")?vt:xt)}function k(e){
return Object.hasOwn(c.labels,e)?c.labels[e]:e}function I(e){return{en:"English",zh:"\u4E2D\u6587","zh-hant":"\u7E41\u9AD4\u4E2D\u6587",
ja:"\u65E5\u672C\u8A9E",ko:"\uD55C\uAD6D\uC5B4"}[e]??e}function Be(e,t,n,o){let s=[i("span",{class:"kb-kind"},k(e.status??e.type??e.kind)),i("span",{class:e.name?"kb-title kb-\
name":"kb-title"},e.name??e.title),e.section&&i("span",{class:"kb-section"},` \u203A ${e.section}`)],r=e.kind==="page"&&
e.categories[0]?.slice(1).filter(l=>l!==e.title).join(" \u203A "),a=({currentTarget:l})=>Pe(l,o);return i("a",{class:"kb\
-hit",id:`kb-hit-${n}`,role:"option",tabindex:-1,href:t,onclick:a,onauxclick:a},i("span",{class:"kb-head"},s),r&&i("span",
{class:"kb-trail"},r),i("span",{class:"kb-snippet",lang:e.lang},Ct(e.snippet,e.highlights)))}function Ct(e,t){let n=[...e],
o=[],s=0;for(let[r,a]of t)o.push(n.slice(s,r).join(""),i("mark",{},n.slice(r,a).join(""))),s=a;return[...o,n.slice(s).join(
"")]}function He(e){return e.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var Et={400:"query",404:"unknown",
409:"unknown",422:"query"};function F(e,t,n=Et[t]??"unavailable"){return Object.assign(new Error(e),{status:t,code:n})}var K=150,Lt=15e3,H,De,he=0;function x(){return H||(H=Tt().then(e=>e.open()),H.catch(()=>{H=void 0})),H}async function Tt(){
let e=new URL(he?`kb-search.js?try=${he}`:"kb-search.js",import.meta.url);return De??=await new Promise((t,n)=>{let o=s=>n(
F(`${e} did not load.`,void 0,s));setTimeout(o,Lt,"timeout"),import(e).then(t,()=>o("offline"))}).catch(t=>{throw he++,t}),
De}function N(e){return e.code==="query"?[c.failures.query," ",i("span",{lang:"en"},e.message)]:(console.warn(e),[c.failures[e.
code]??c.failures.unavailable])}function W(e,t){if(e.code==="query"||e.code==="unknown")return null;let[n,o]=e.code==="o\
utdated"?[c.reload,()=>location.reload()]:[c.retry,t];return i("button",{class:"kb-retry",type:"button",onclick:o},n)}var V=["kind","tag","source","lang","status"];async function Ue(e,t,n){let o=async s=>{let{facets:r}=await e.search(t,{...n,
[s]:void 0,limit:0,facets:!0});return[s,r[s]]};return Object.fromEntries(await Promise.all(V.filter(s=>n[s]).map(o)))}function Fe(e,t,n,o){
let s=e.querySelector(":focus")?.name,r=V.map(a=>{let l=[n[a]??[]].flat(),u=l.filter(h=>!t[a][h]).map(h=>[h,0]),d=Object.
entries({...t[a],...Object.fromEntries(u)});if(!l.length&&a!==s&&d.length<(["tag","status"].includes(a)?1:2))return null;
let m={lang:I,kind:k,status:k}[a]??String,p=d.map(([h,b])=>i("option",{value:h,selected:h===l[0]},`${m(h)} (${b})`));l.length>
1&&p.push(i("option",{selected:!0,disabled:!0},l.map(m).join(", ")));let y=h=>o({...n,[a]:h.target.value||void 0}),g={name:a,
class:l.length>0&&"kb-chosen","aria-label":c.filters[a],onchange:y};return i("select",g,i("option",{value:""},c.all(c.filters[a])),
p)});e.replaceChildren(...r.filter(Boolean)),s&&e.querySelector(`[name=${s}]`).focus()}var Ke=10,z=100,$t=100,G=class{filters={};#t;#s;#o;#a;#e=!1;#r=-1;#c=0;#l;#h;#u;#d=i("p",{class:"kb-status",role:"status"});#i=i(
"div",{class:"kb-filters"});#n=i("div",{class:"kb-hits",id:"kb-hits",role:"listbox",hidden:!0});#p=i("button",{class:"kb\
-more",type:"button",hidden:!0,onclick:()=>this.#S()});constructor({onSearch:t,onExtend:n,reading:o,linkOf:s=(r,a)=>r.link(
a)}){this.#o=o,this.#a=s,this.#t=t,this.#s=n,this.input=i("input",{class:"kb-input",type:"search",role:"combobox",placeholder:c.
search,autocomplete:"off",autocapitalize:"off",spellcheck:"false",enterkeyhint:"go","aria-label":c.search,"aria-autocomp\
lete":"list","aria-controls":"kb-hits","aria-expanded":"false",oninput:a=>a.isComposing?this.#f():this.#w(),oncompositionend:()=>this.#w(),
onkeydown:a=>this.#E(a)});let r=i("div",{class:"kb-bar"},this.#d,this.#i);this.results=i("div",{class:"kb-results"},r,this.#n,
this.#p),addEventListener("online",()=>this.#i.querySelector(".kb-retry")&&this.show())}get query(){return this.input.value.
trim()}show(t=Ke){return this.#f(),this.#u=this.#k(0,t),this.#u}cancel(){this.#e=!1}clear(){this.#f(),this.#c++,this.#y(),
this.#m([],0,""),this.#i.replaceChildren()}#g(){return this.#t?.(),this.show()}#w(){this.#f(),this.#l=setTimeout(()=>this.#g(),
$t)}#f(){clearTimeout(this.#l),this.#l=void 0}async#S(){if(this.results.ariaBusy==="true")return;let t=this.#n.children.
length;this.input.focus({preventScroll:!0}),await this.#k(t,Ke)&&(this.#b(Math.min(t,this.#n.children.length-1)),this.#s?.(
this.#n.children.length))}async#k(t,n){let{query:o,filters:s}=this;if(!o)return this.clear();let r=++this.#c,a=[...this.#n.
children].slice(0,t);this.#v(a);try{let l=await x(),[u,d]=await Promise.all([At(l,o,{...s,reading:this.#o()},t,n),t||Ue(
l,o,s)]);if(r!==this.#c)return!1;this.#y();let m=u.hits.map((p,y)=>Be(p,this.#a(l,p),t+y,o));return this.#m([...a,...m],
u.total,Ot(u,o)),this.#i.querySelector(".kb-retry")?.remove(),t||Fe(this.#i,{...u.facets,...d},s,p=>this.#x(p)),!0}catch(l){
return r===this.#c&&this.#C(l,a,n),!1}}#x(t){this.filters=t,this.#g()}#v(t){this.results.ariaBusy="true",this.#h??=setTimeout(
()=>{this.#m(t,0,i("span",{class:"kb-spinner"}),c.searching),!t.length&&!this.#i.matches(":focus-within")&&this.#i.replaceChildren()},
K),!t.length&&this.#i.querySelector(".kb-retry")&&this.#i.replaceChildren()}#y(){clearTimeout(this.#h),this.#h=void 0,this.
results.ariaBusy="false"}#C(t,n,o){this.#y(),this.#m(n,0,c.searchFailed," ",...N(t));let s=()=>{this.input.focus(),this.
show(n.length+o)};this.#i.replaceChildren(W(t,s)??""),this.#d.scrollIntoView({block:"nearest"})}#m(t,n,...o){let s=t[0]!==
this.#n.firstChild;this.#n.replaceChildren(...t),this.#n.hidden=!t.length,this.#n.ariaLabel=c.results,this.#d.replaceChildren(
...o),this.#p.hidden=t.length>=n,this.#p.textContent=c.more,this.input.ariaExpanded=t.length>0,s&&(this.#b(t.length?0:-1,
!1),this.results.scrollTop=0)}#b(t,n=!0){this.#r=t;for(let[s,r]of[...this.#n.children].entries())r.ariaSelected=s===t;let o=this.#n.
children[t];o?this.input.setAttribute("aria-activedescendant",o.id):this.input.removeAttribute("aria-activedescendant"),
n&&o?.scrollIntoView({block:"nearest"})}async#E(t){if(qe(t))return;this.#e=t.key==="Enter";let n=this.#n.children.length,
o={ArrowDown:1,ArrowUp:-1}[t.key];o&&n?(t.preventDefault(),this.#r+o===n&&!this.#p.hidden?await this.#S():this.#b((this.#r+
o+n)%n)):t.key==="Enter"&&(t.preventDefault(),await(this.#l||!n&&this.results.ariaBusy!=="true"?this.#g():this.#u)&&this.#e&&
this.#n.children[this.#r]?.click())}};async function At(e,t,n,o,s){let r=Array.from({length:Math.ceil(s/z)},(l,u)=>{let[
d,m]=[o+u*z,Math.min(z,s-u*z)];return e.search(t,{...n,limit:m,offset:d,facets:!d})}),a=await Promise.all(r);return{...a[0],
hits:a.flatMap(({hits:l})=>l)}}function Ot({total:e,corrected:t,approximate:n},o){if(!e)return c.nothing(o);let s=n?c.atMost(
c.found(e)):c.found(e);return t?c.corrected(s,t):s}var R=document.documentElement,de=new Map,T=R.dataset.languages.split(" ").filter(Boolean);function pe(e){try{return localStorage.
getItem(`kb-${e}`)??de.get(e)}catch{return de.get(e)}}function We(e,t){try{localStorage.setItem(`kb-${e}`,t)}catch{de.set(
e,t)}}function v(){return T.includes(pe("language"))?pe("language"):""}function J(){let e=t=>/^zh-(hant|tw|hk|mo)/i.test(
t)?["zh-hant"]:[];return[v(),...navigator.languages].flatMap(t=>[...e(t),t.split("-")[0]])}function w(){return J().find(
e=>T.includes(e))??T[0]}function Ve(e){We("language",e),Z()}function ze(){let e=R.style.colorScheme?R.style.colorScheme===
"dark":matchMedia("(prefers-color-scheme: dark)").matches;We("theme",e?"light":"dark"),Z()}function Z(){R.lang=J().find(
e=>e==="en"||e==="zh")??"en",R.style.colorScheme=pe("theme")??"",je(R.lang)}async function X(e){return(await x().then(n=>n.tree(e,{limit:0,lang:w()})).catch(()=>({path:e}))).path}function C(e,...t){
let n=`?${new URLSearchParams(e.map(o=>["category",o]))}`;return i("a",{href:n},t.length?t:e.at(-1))}function Y(e){return e.
branch==="mapping"&&e.path.length===1?k(e.title):e.title}function Q(e,t=e.name??e.title){return i("a",{href:`?${new URLSearchParams(
{entry:e.id})}`},t)}function D(e){let t=e.map((o,s)=>i("li",{},C(e.slice(0,s+1)))),n=i("li",{},i("a",{href:"?"},c.home));
return i("nav",{class:"trail","aria-label":c.breadcrumb},i("ol",{},n,t))}var It=400,te=document.querySelector("main"),ne=!1,fe;history.scrollRestoration="manual";function q(e){history.replaceState(
{...history.state,...e},"")}function se(){if(clearTimeout(fe),fe=void 0,!ne)return;let e=Ge().map(t=>t.ariaSelected==="t\
rue");q({scrolled:scrollY,unfolded:me().map(t=>t.open),opened:e})}function me(){return[...te.querySelectorAll("details")]}
function Ge(){return[...te.querySelectorAll("[role=tab]")]}function oe(){se(),ne=!1}function ee(){try{return decodeURIComponent(
location.hash.slice(1))}catch{return location.hash.slice(1)}}function M(){let{scrolled:e,unfolded:t,opened:n}=history.state??
{};for(let[s,r]of me().entries())r.open=t?.[s]??r.open;for(let[s,r]of Ge().entries())n?.[s]&&r.click();let o=e===void 0&&
ee()&&te.querySelector(`#${CSS.escape(ee())}`);if(o){for(let s of me())s.open||=s.contains(o);o.dispatchEvent(new Event(
"kb-reveal",{bubbles:!0})),o.scrollIntoView()}else scrollTo(0,e??0);ne=!0,q({language:v()})}addEventListener("scroll",()=>{
fe??=setTimeout(se,It)});addEventListener("popstate",()=>{ne=!1});addEventListener("beforeunload",se);te.addEventListener(
"toggle",se,!0);var ge=100,Je=12,Nt=12,Rt=6;function $(e){return e.filter(t=>t.count)}function ye(e){return[C(e.path)," ",i("small",{},e.
count.toLocaleString("en"))]}function qt(e){let t=$(e.children),n=t.slice(0,Rt).map(s=>C(s.path));t.length>n.length&&n.push(
C(e.path,c.others(t.length-n.length)));let o=n.map(s=>i("li",{},s));return i("li",{},i("p",{},ye(e)),i("ul",{},o))}function be(e,t=1/0){
let n=$(e),o=n.filter(u=>$(u.children).length),s=new Set(o.sort((u,d)=>d.count-u.count).slice(0,t)),r=n.filter(u=>s.has(
u)).map(qt),a=n.filter(u=>!s.has(u)).map(u=>i("li",{},ye(u)));return[i("ul",{class:"categories"},r),i("ul",{class:"chips"},
a)].filter(u=>u.children.length)}function Ze(e){let t=e.type&&i("small",{},k(e.type)),n=i("li",{},Q(e)," ",t,i("span",{},
e.summary));return n.classList.toggle("named",!!e.name),n}async function Mt(e,t){let{entries:n}=await e.tree(t.path,{limit:Je+
1,lang:w()}),o=n.slice(0,Je).map(Ze);return n.length>o.length&&o.push(i("li",{},C(t.path,`${c.moreEntries}\u2026`))),[i(
"h2",{},C(t.path,Y(t))," ",ye(t).at(-1)),be(t.children,Nt),o.length>0&&i("ul",{class:"entries columns"},o)]}async function Xe(e,t){
let n=$((await e.tree([],{lang:w()})).categories),o=n.filter(a=>a.branch==="tag"),s=await Promise.all(n.filter(a=>!o.includes(
a)).map(a=>Mt(e,a))),r=o.length>0&&[i("h2",{},c.tags),be(o)];return{nodes:[i("div",{class:"view wide"},i("h1",{},t),s,r)]}}
async function Ye(e,t){let n=s=>s.filter(({branch:r})=>r==="tag").flatMap(r=>[r,...n(r.children)]),o=n((await e.tree()).
categories).find(({slug:s,title:r})=>(s??r)===t);if(!o)throw F(`there is no tag "${t}".`,404);return we(e,o.path)}async function we(e,t){
let n=i("ul",{class:"entries"}),o=i("p",{role:"alert"}),s=i("button",{class:"kb-more",type:"button",onclick:a},c.moreEntries);
async function r(){let g={limit:ge+1,offset:n.children.length,lang:w()},h=await e.tree(t,g);return n.append(...h.entries.
slice(0,ge).map(Ze)),s.hidden=h.entries.length<=ge,h}async function a(){s.ariaBusy!=="true"&&(s.ariaBusy="true",s.replaceChildren(
i("span",{class:"kb-spinner"}),c.loading),o.replaceChildren(),await r().catch(g=>o.append(...N(g))),n.isConnected&&q({shown:n.
children.length}),s.ariaBusy="false",s.textContent=o.textContent?c.retry:c.moreEntries)}let l=history.state?.shown??0,u=await r();
for(;n.children.length<l&&!s.hidden;)await r();let d=u.path.at(-1),m=[D(u.path.slice(0,-1)),i("h1",{},d)],p=u.introduction&&
i("p",{class:"lead"},u.introduction),y=i("div",{class:"view wide"},m,p,be(u.categories),n,o,s);return{title:d,nodes:[y],
place:{paths:[u.path]}}}var Pt=3,_t=120,jt=/^(id|_)\d+$/,Se=matchMedia("(min-width: 1200px)"),P=[];function Qe(e){let t=n=>e.querySelector(`#${CSS.
escape(n)}`);for(let n of e.querySelectorAll("h2, h3, h4, h5, h6")){let o=n.id&&t(n.id)===n;if(o&&!jt.test(n.id))continue;
o&&n.prepend(i("span",{id:n.id}));let s=He(n.textContent);n.removeAttribute("id");let r=s;for(let a=2;t(r);a++)r=`${s}-${a}`;
n.id=r}}function et(e){if(P=[...e.querySelectorAll("h2, h3, h4")].filter(s=>!s.closest("details, .comment, .tabs")).map(
s=>{let r=`#${encodeURIComponent(s.id)}`,a=i("a",{href:r,class:s.localName},s.textContent);return s.append(i("a",{class:"\
anchor",href:r,tabindex:-1,title:c.sectionLink,"aria-hidden":"true"})),{heading:s,link:a}}),P.length<Pt)return;let n=P.map(
({link:s})=>i("li",{},s)),o=i("details",{},i("summary",{},c.onThisPage),i("ul",{},n));e.append(i("nav",{class:"contents",
"aria-label":c.onThisPage},o)),rt()}function tt(){let e=P.map(({heading:t})=>t).filter(t=>t.isConnected&&!t.querySelector(
".label"));return{headings:e,levels:e.map(t=>t.localName).join()}}function nt(e){return e.getBoundingClientRect().top<_t}
function st(){let{headings:e,levels:t}=tt();return{levels:t,place:e.findLastIndex(nt)}}function ot(e){let{headings:t,levels:n}=tt(),
o=n===e?.levels&&t[e.place];return o?`#${encodeURIComponent(o.id)}`:""}function rt(){let e=document.querySelector(".cont\
ents");e&&(e.firstChild.open=Se.matches,document.querySelector(Se.matches?".view":"h1").after(e))}addEventListener("scro\
ll",()=>{let e=P.findLast(({heading:t})=>nt(t));for(let t of P)t.link.ariaCurrent=t===e?"location":null});Se.addEventListener(
"change",rt);var Bt=5e4,Ht=1500,Dt=[[/^ *>>>(?: |$)/m,/^ *>>> ?/,/^ *\.\.\.(?: |$)/],[/^In \[\d+\]: /m,/^In \[\d+\]: ?/,/^ +\.{3,}: ?/],
[/^(?:\s*#.*\n)*\s*(?:\([\w.-]+\) )?\$ /,/^ *(?:\([\w.-]+\) )?\$ /,/^> /]],re=/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/,
ke=/\b(?:0x[\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?)\b/,it=/\b[A-Za-z_]\w*(?=\()/,at=/(?<!\S)#.*/,xe=e=>new RegExp(`\
(?<![\\w.-])(?:${e.replaceAll(" ","|")})(?![\\w-])`),Ut=[[/^(py(thon\d?|con)?|ipython\d?|signature)$/,{output:/(?<=^(?:>>>|\.\.\.).*\n)(?:(?!>>>|\.\.\.).*\n?)+/,
prompt:/^(?:>>>|\.\.\.)(?: |$)/,comment:/#.*/,string:new RegExp(`"""[^]*?"""|'''[^]*?'''|${re.source}`),keyword:xe("and \
as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlo\
cal not or pass raise return try while with yield"),number:new RegExp(`${ke.source}|\\b(?:None|True|False)\\b`),call:new RegExp(
`^ *@[\\w.]+|${it.source}`)}],[/^(c|cc|cpp|c\+\+|cu|cuda|cs|csharp|go|java|js|javascript|jsx|ts|typescript|rust|proto|protobuf)$/,
{comment:/(?<!:)\/\/.*|\/\*[\s\S]*?\*\//,string:re,keyword:new RegExp(`^ *# *\\w+|${xe("async auto await bool break case\
 catch class const continue double else enum export float fn for func function if impl import int let message namespace \
new private public return static struct switch template throw try typename use using var virtual void while").source}`),
number:ke,call:it}],[/^(sh|bash|zsh|shell|console|shell-session|dockerfile)$/,{prompt:/^\$ /,comment:at,string:re,keyword:xe(
"if then else fi for do done while case esac export"),number:/\$\{?\w+\}?/,call:/(?<= )--?[A-Za-z][\w-]*/}],[/^(ya?ml|json5?|toml|ini|cfg)$/,
{comment:at,call:/"[^"\n]*"(?=:)|(?<=^[ -]*)[\w.][\w.-]*(?=:\s| ?=)/,keyword:/^\[.*\]$/,string:re,number:new RegExp(`${ke.
source}|\\b(?:true|false|null)\\b`)}]].map(([e,t])=>{let n=Object.entries(t).map(([o,s])=>`(?<${o}>${s.source})`);return{
names:e,tokens:new RegExp(n.join("|"),"gm")}});function ct(e){let t=e.textContent,n=e.dataset.language?.toLowerCase()??(/^>>> /m.
test(t)?"pycon":""),o=t.length<Bt&&Ut.find(({names:r})=>r.test(n));o&&Ft(e,[...t.matchAll(o.tokens)]);let s=i("div",{class:"\
code"});e.replaceWith(s),s.append(e),s.append(Vt(e.dataset.copy??Kt(t)))}function Ft(e,t){let[n,o]=[document.createTreeWalker(
e,NodeFilter.SHOW_TEXT),[]];for(;n.nextNode();)o.push(n.currentNode);let[s,r]=[0,0];for(let a of o){let[l,u]=[[],s+a.length],
d=0;for(;t[r]?.index<u;r++){let{index:m,groups:p,0:y}=t[r],[g,h]=[Math.max(m-s,0),m-s+y.length],b=Object.keys(p).find(B=>p[B]!==
void 0);if(l.push(a.data.slice(d,g),i("span",{class:`code-${b}`},a.data.slice(g,h))),d=h,s+h>u)break}a.replaceWith(...l,
a.data.slice(d)),s=u}}function Kt(e){let[,t,n]=Dt.find(([a])=>a.test(e))??[];if(!t)return e;let o=e.split(`
`),s=o.splice(0,o.findIndex(a=>t.test(a))),r=!1;for(let a of o){let l=s.at(-1)?.endsWith("\\")||s.join(`
`).split('"""').length%2===0;r=t.test(a)||r&&(n.test(a)||l),(r||!a.trim())&&s.push(a.replace(t.test(a)?t:n,""))}return s.
join(`
`).replace(/^\n+|\s+$/g,"")}async function Wt(e){if(navigator.clipboard)return navigator.clipboard.writeText(e);let t=i(
"textarea",{readonly:!0,style:"position: fixed; top: 0; opacity: 0"},e);document.body.append(t),t.select(),document.execCommand(
"copy"),t.remove()}function Vt(e){let t=i("button",{class:"tool",type:"button",onclick:o}),n=(s,r)=>{t.title=t.ariaLabel=
s,t.replaceChildren(L(r))};async function o(){await Wt(e),n(c.copied,"done"),setTimeout(n,Ht,c.copy,"copy")}return n(c.copy,
"copy"),t}var ve='.admonition[data-kind="tab"]';function lt(e){for(let t of e.querySelectorAll(`${ve}:not(${ve} + *)`)){let n=[t];
for(;n.at(-1).nextElementSibling?.matches(ve);)n.push(n.at(-1).nextElementSibling);n.length>1&&zt(n)}}function zt(e){let t=e.
map((s,r)=>{let a=s.querySelector(":scope > .kind");return a?.remove(),s.ariaLabel=a?.textContent??String(r+1),s.className=
"",s.role="tabpanel",s.addEventListener("kb-reveal",()=>n(r)),i("button",{type:"button",role:"tab",onclick:()=>n(r),onkeydown:u=>{
let d={ArrowRight:1,ArrowLeft:-1}[u.key];d&&n((r+d+t.length)%t.length).focus()}},s.ariaLabel)});function n(s){for(let[r,
a]of t.entries())a.ariaSelected=r===s,a.tabIndex=r===s?0:-1,e[r].hidden=r!==s;return t[s]}let o=i("div",{class:"tabs"},i(
"div",{role:"tablist"},t));e[0].before(o),o.append(...e),n(0)}async function Ce(e,t,n,o){let s=await e.entry(t),r=i("template");r.innerHTML=s.html;let{content:a}=r,l=[...a.querySelectorAll(
"section.text")],u=l.filter(S=>o&&S.querySelector(`#${CSS.escape(o)}`)),d=(S,yt)=>yt.map(bt=>S.find(wt=>wt.lang===bt)).find(
Boolean),m=J(),p=d(l,[n])??d(u,m)??u[0]??d(l,m)??l[0],y=n??(u.length?"":v()),g=p?.lang!==y&&a.querySelector(`a[hreflang=\
"${CSS.escape(y)}"]`);if(g)return Ce(e,new URLSearchParams(g.getAttribute("href")).get("entry"),y);let h=l.length>1||a.querySelector(
"a[hreflang]");l.length>1&&Gt(a,s,l,p);let b=i("article",{},a);Qe(b);let B=o&&b.querySelector(`#${CSS.escape(o)}`),ft=B?
`#${encodeURIComponent((B.closest("h2, h3, h4, h5, h6")??B).id)}`:"",mt=`?${new URLSearchParams({entry:s.id,...h&&p&&{lang:p.
lang}})}${ft}`;for(let S of b.querySelectorAll(".label"))S.textContent=k(S.textContent),S.lang=document.documentElement.
lang;for(let S of b.querySelectorAll("pre"))ct(S);lt(b);let Oe=s.categories[0]??[],Ie=D(Oe);T.length>1&&X(Oe).then(S=>Ie.
replaceWith(D(S)));let gt=[i("div",{class:"view"},Ie,b)];return{title:s.name??s.title,nodes:gt,address:mt,place:{paths:s.
categories,entry:s},onShown:()=>et(b)}}function Gt(e,t,n,o){let s=n.map(({lang:r})=>{let a=`?${new URLSearchParams({entry:t.
id,lang:r})}`;return i("a",{href:a,lang:r,hreflang:r,"aria-current":r===o.lang&&"true"},I(r))});o.before(i("nav",{class:"\
languages","aria-label":c.filters.lang},s));for(let r of e.querySelectorAll("section.text, [data-lang]"))(r.dataset.lang??
r.lang)!==o.lang&&r.remove()}var U=document.querySelector("header"),Jt=U.querySelector(".home");function ut(e,t,n){let o=U.querySelector("select:focu\
s");e.placeholder=e.ariaLabel=c.search,U.replaceChildren(i("a",{class:"skip",href:"#",onclick:Zt},c.skip),t.button(),Jt,
i("div",{class:"kb-field",role:"search"},L("search"),e,Xt()),i("div",{class:"settings"},T.length>1&&Yt(n),Qt())),o&&U.querySelector(
"select").focus()}function Zt(e){e.preventDefault(),document.querySelector("main").focus()}function Xt(){return i("kbd",
{"aria-hidden":"true"},Me)}function Yt(e){let t=T.map(o=>i("option",{value:o,lang:o,selected:o===w()},I(o))),n=o=>e(o.target.
value);return i("select",{"aria-label":c.readIn,onchange:n},t)}function Qt(){let e={class:"tool",type:"button",title:c.theme,
"aria-label":c.theme};return i("button",{...e,onclick:ze},L("theme"))}document.addEventListener("keydown",e=>{if(!(e.key===
"/"&&!e.ctrlKey&&!e.metaKey&&!e.target.matches("input, select"))&&!Re(e))return;e.preventDefault();let n=U.querySelector(
"input");n.focus(),n.select()});var Ee=40,ie=matchMedia("(max-width: 899px)"),ht=new Set,Le,ae=class{root=i("nav",{class:"sidebar",id:"kb-sidebar"});#t;#s;#o;#a=0;constructor(){
let t=()=>{this.root.popover=ie.matches?"auto":null,this.show(this.#o)};this.root.popover=ie.matches?"auto":null,this.root.
addEventListener("toggle",()=>this.show(this.#o)),ie.addEventListener("change",t),addEventListener("focus",()=>this.#e())}button(){
this.root.ariaLabel=c.menu;let t={class:"tool menu",type:"button",popovertarget:this.root.id,"aria-label":c.menu};return i(
"button",t,L("menu"))}close(){this.root.matches(":popover-open")&&this.root.hidePopover()}reset(){this.#t=void 0}async show(t){
if(this.#o=t,ie.matches&&!this.root.matches(":popover-open"))return;let n=++this.#a,o=await this.#r(),[s,r]=[o,void 0],a=h=>o.
some(b=>b.has(h)),l=(t?.paths??[]).map(h=>a(h)?h:X(h)),u=(await Promise.all(l)).filter(a),d=u.find(h=>JSON.stringify(h)===
Le)??u[0]??[],m=[];for(let h of d)r=s.find(b=>b.title===h),s=r.open(),m.push(r.loading);if(await Promise.all(m),n!==this.#a)
return;Le=JSON.stringify(d),this.#e(),this.root.querySelector("[aria-current]")?.removeAttribute("aria-current");let p=t?.
entry?r?.linkTo(t.entry):r?.link;if(!p)return;p.ariaCurrent="page";let[y,g]=[p.getBoundingClientRect(),this.root.getBoundingClientRect()];
(y.top<g.top||y.bottom>g.bottom)&&(this.root.scrollTop+=y.top-g.top-g.height/3)}async#e(){let t=await x().then(n=>n.version()).
catch(()=>this.#s);t!==this.#s&&(this.#s=t,this.reset(),this.show(this.#o))}#r(){return this.#t??=(async()=>{let t=await x();
this.#s=await t.version();let{categories:n}=await t.tree([],{lang:w()}),o=$(n).map(l=>new Te(l)),[s,r]=[!0,!1].map(l=>o.
filter(u=>u.isTag===l)),a=l=>i("ul",{},l.map(({item:u})=>u));return this.root.replaceChildren(a(r),...s.length?[i("p",{},
c.tags),a(s)]:[]),r.length===1&&r[0].open(),o})().catch(()=>(this.reset(),[])),this.#t}},Te=class e{#t;#s;#o=new Map;#a=new Set;#e=i(
"ul");#r=i("div",{hidden:!0});#c;constructor(t){this.#t=t,this.title=t.title,this.isTag=t.branch==="tag",this.link=C(t.path,
Y(t));let n=()=>this.#r.hidden?this.open():this.#u(!1),o={type:"button","aria-label":t.title,"aria-expanded":"false",onclick:n};
this.#c=i("button",o,L("open")),this.item=i("li",{},i("div",{class:"row"},this.link,this.#c),this.#r),this.#e.addEventListener(
"click",()=>{Le=JSON.stringify(t.path)}),ht.has(JSON.stringify(t.path))&&this.open()}has([t,...n],o=this.#t){return o.title===
t&&(!n.length||$(o.children).some(s=>this.has(n,s)))}open(){if(!this.#s){this.#s=$(this.#t.children).map(n=>new e(n));let t=i(
"ul",{},this.#s.map(({item:n})=>n));this.#r.append(...this.#t.branch==="module"?[t,this.#e]:[this.#e,t])}return this.loading??=
this.#d(),this.#u(!0),this.#s}linkTo(t){return this.#o.has(t.id)||this.#e.insertBefore(this.#l(t),this.#e.querySelector(
".rest")),this.#o.get(t.id)}#l(t){let n=Q(t,t.kind==="api"?this.#h(t):void 0);return t.name&&(n.title=t.name),this.#o.set(
t.id,n),i("li",{},n)}#h({name:t,type:n}){let[o,s,r]=t.split(/(\.|::|\b#\b)/).reverse();return r?(n==="class"&&this.#a.add(
o),r===this.title||this.#a.has(r)?/^[A-Z]/.test(r)?s+o:o:n==="method"||n==="property"?r+s+o:o):t}#u(t){this.#r.hidden=!t,
this.#c.ariaExpanded=t,ht[t?"add":"delete"](JSON.stringify(this.#t.path))}async#d(){let{path:t}=this.#t,n=i("li",{class:"\
rest"},C(t,`${c.moreEntries}\u2026`));this.#e.replaceChildren(i("li",{class:"rest"},i("span",{class:"kb-spinner"})));try{
let{entries:o}=await(await x()).tree(t,{limit:Ee+1,lang:w()}),s=o.slice(0,Ee).map(r=>this.#l(r));this.#e.replaceChildren(
...s,...o.length>Ee?[n]:[])}catch{this.#e.replaceChildren(n),this.loading=void 0}}};Z();var ce=document.title,E=document.querySelector("main"),f=new G({onSearch:tn,onExtend:e=>q({shown:e}),reading:w,linkOf:en}),
j=new ae,le,_=0;function en(e,t){let n=!f.filters.lang&&v();return e.link(n&&n!==t.lang?{...t,lang:n,url:null}:t)}function $e({
title:e,nodes:t,onShown:n}){document.title=e?`${e} \xB7 ${ce}`:ce,E.replaceChildren(...t),n?.()}function dt(){le=location.
search,_++,E.ariaBusy="false",f.results.isConnected?document.title=`${f.query} \xB7 ${ce}`:$e({title:f.query,nodes:[i("h\
1",{class:"unseen"},c.results),f.results]})}function tn(){let e=new URLSearchParams(location.search).has("q");if(!f.query&&
!e)return;let t=Object.entries({q:f.query,...f.filters}).flatMap(([n,o])=>[o??[]].flat().map(s=>[n,s]));if(oe(),history[e?
"replaceState":"pushState"](null,"",`?${new URLSearchParams(f.query?t:[])}`),!f.query)return void A();dt(),M()}async function nn(e){
try{let t=await x();return e.has("entry")?await Ce(t,e.get("entry"),e.get("lang"),ee()):e.has("tag")?await Ye(t,e.get("t\
ag")):await(e.has("category")?we(t,e.getAll("category")):Xe(t,ce))}catch(t){let n=t.code==="unknown"?c.notFound:c.loadFailed,
o=W(t,A)??i("a",{href:"?"},c.home),s=[i("h1",{},n),i("p",{role:"alert"},N(t)),o];return{title:n,nodes:[i("div",{class:"v\
iew"},s)],hasFailed:!0}}}async function A({section:e}={}){let t=new URLSearchParams(location.search);f.input.value=t.get(
"q")??"";let n=V.filter(l=>f.query&&t.get(l));if(f.filters=Object.fromEntries(n.map(l=>[l,t.getAll(l)])),f.cancel(),f.clear(),
f.query){dt(),j.show();let l=_;await f.show(history.state?.shown),l===_&&M();return}le=location.search;let o=++_;E.ariaBusy=
"true";let s=i("p",{class:"view",role:"status"},i("span",{class:"kb-spinner"}),c.loading),r=setTimeout(()=>o===_&&$e({nodes:[
s]}),K),a=await nn(t);clearTimeout(r),o===_&&(E.ariaBusy="false",$e(a),!a.hasFailed&&(a.address&&history.replaceState(history.
state,"",a.address+ot(e)),le=location.search,_e(E),M(),j.show(a.place)))}function pt(){ut(f.input,j,e=>{let t=new URL(location.
href);t.searchParams.has("entry")&&t.searchParams.set("lang",e),oe(),history.pushState(null,"",t.search||"?");let n=st();
Ae(e),A({section:n})})}function Ae(e){Ve(e),j.reset(),pt()}document.addEventListener("click",e=>{let t=e.target.closest(
"a[href]"),n=s=>s.origin+s.pathname.replace(/index\.html$/,"");if(!t||e.defaultPrevented||!Ne(e)||n(t)!==n(location))return;
e.preventDefault();let o=t.search===location.search&&!!t.hash;if(oe(),history.pushState(null,"",(t.search||"?")+t.hash),
t.hreflang&&Ae(t.hreflang),j.close(),o)return M();E.focus({preventScroll:!0}),A()});addEventListener("popstate",()=>{let e=history.
state?.language??v();if(e===v()&&location.search===le)return M();e!==v()&&Ae(e),A()});addEventListener("online",()=>E.querySelector(
".view > .kb-retry")&&A());E.before(j.root);pt();E.replaceChildren();A();
