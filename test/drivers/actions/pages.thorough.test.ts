import { test } from 'vitest';
import { passes } from '../../fixtures/pages.ts';

test.each([
  [
    'a field with a datalist',
    `<label>City <input list="l" onchange="say('Got ' + value)" oninput="say('Got ' + value)"></label><datalist id="l"><option value="Berlin"></datalist>`,
    [{ select: { City: 'Berlin' } }],
    'Got Berlin',
  ],
  [
    'a list that opens on focus',
    `<label for="c">Country</label><input id="c" role="combobox" aria-expanded="false" onfocus="$('ul').hidden=false" onblur="$('ul').hidden=true"><ul role="listbox" hidden onmousedown="$('input').value=event.target.textContent; say('Got ' + event.target.textContent)"><li role="option">Germany<li role="option">France</ul>`,
    [{ select: { Country: 'France' } }],
    'Got France',
  ],
  [
    'a drawn list in place of a hidden native one',
    `<label for="s">Country</label><select id="s" style="display:none"><option>A<option>France</select><div class="x"><span role="combobox" tabindex=0 onclick="$('ul').hidden=false">A</span></div><ul hidden onclick="$('span').textContent=event.target.textContent; hidden=true; say('Got it')"><li>A<li>France</ul>`,
    [{ select: { Country: 'France' } }],
    'Got it',
  ],
  [
    'components with slotted names',
    `<x-b onclick="say('Hit')"><template shadowrootmode="open"><button><slot></slot></button></template>Save</x-b><x-i><template shadowrootmode="open"><label for="a"><slot></slot></label><input id="a"></template>Name</x-i>`,
    [{ fill: { Name: 'A' } }, { click: 'Save' }],
    'Hit',
  ],
  [
    'an editor in a frame',
    `<iframe title="Body" srcdoc="<body contenteditable style='min-height:100px' oninput='top.postMessage({say: this.innerText}, &quot;*&quot;)'></body>"></iframe>`,
    [{ fill: { Body: 'Hello there' } }],
    [{ visible: { role: 'paragraph', name: 'Hello there' } }],
  ],
  [
    'a frame in design mode',
    `<iframe title="Body"></iframe><button onclick="say('Got ' + frames[0].document.body.innerText)">Go</button><script>onload = () => { frames[0].document.designMode = 'on' }</script>`,
    [{ fill: { Body: 'Hello there' } }, { click: 'Go' }],
    'Got Hello there',
  ],
  [
    'a drawn checkbox whose label holds a link',
    `<label><input type="checkbox" style="position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)" onchange="say('On')"><span style="display:inline-block;width:20px;height:20px;border:1px solid"></span> I accept the <a href="/terms">terms and conditions of sale</a></label>`,
    [{ check: 'I accept the terms and conditions of sale' }],
    'On',
  ],
  [
    'a button that scrolls under a fixed header',
    `<header style="position:fixed;top:0;left:0;right:0;height:420px;background:#eee">Top</header><div style="height:2000px"></div><button onclick="say('Hit')">Save</button><div style="height:2000px"></div>`,
    [{ click: 'Save' }],
    'Hit',
  ],
  [
    'a button that hovering its row brings up',
    `<style>li button{opacity:0} li:hover button{opacity:1}</style><ul><li>Milk <button onclick="say('A')">Edit</button><li>Eggs <button onclick="say('Hit')">Edit</button></ul>`,
    [{ hover: 'Eggs' }, { click: { name: 'Edit', within: 'Eggs' } }],
    'Hit',
  ],
  [
    'two files for one field',
    `<label>Docs <input type="file" multiple onchange="say('N' + files.length)"></label>`,
    [
      {
        upload: [
          { target: 'Docs', value: '{{a}}' },
          { target: 'Docs', value: '{{b}}' },
        ],
      },
    ],
    'N2',
    { data: { a: { file: 'a' }, b: { file: 'b' } }, files: { a: '1', b: '2' } },
  ],
  [
    'a scaled frame',
    `<iframe style="transform:scale(.5);transform-origin:0 0;width:800px;height:400px" srcdoc="<div style='height:200px'></div><button style='margin-left:500px' onclick='top.postMessage({say:&quot;Hit&quot;},&quot;*&quot;)'>Save</button>"></iframe>`,
    [{ click: 'Save' }],
    'Hit',
  ],
  [
    'a desktop page on a phone',
    `<div style="height:900px"></div><div style="text-align:right"><button onclick="say('Hit')">Save</button></div>`,
    [{ click: 'Save' }],
    'Hit',
    { browser: { device: 'Pixel 7' } },
  ],
  [
    'a drag to a place out of view',
    `<div draggable="true">Card</div><div style="height:2000px"></div><div style="height:60px" ondragover="event.preventDefault()" ondrop="say('Hit')">Lane</div>`,
    [{ drag: { from: 'Card', to: 'Lane' } }],
    'Hit',
  ],
  [
    'a native prompt',
    `<button onclick="say('Got ' + prompt('Name?'))">Ask</button>`,
    [{ click: 'Ask' }, { dialog: { accept: 'Ada' } }],
    'Got Ada',
  ],
  [
    'cards whose head and foot look alike',
    `<div><div><span>Blue mug</span><span>$9</span></div><div><span>In stock</span><button onclick="say('Hit')">Add</button></div></div><div><div><span>Red mug</span><span>$9</span></div><div><span>In stock</span><button>Add</button></div></div>`,
    [{ click: { name: 'Add', within: 'Blue mug' } }],
    'Hit',
  ],
  [
    'cards that hold a list',
    `<article><ul><li>Blue mug - large<li>Ceramic</ul><button onclick="say('Hit')">Add</button></article><article><ul><li>Red mug - large<li>Steel</ul><button>Add</button></article>`,
    [{ click: { name: 'Add', within: 'Blue mug' } }],
    'Hit',
  ],
  [
    'a lone button that an interval wires up',
    `<button>Save</button><script>setInterval(() => { if (performance.now() > 1500) $('button').onclick = () => say('Hit') }, 100)</script>`,
    [{ click: 'Save' }],
    'Hit',
  ],
])('a trail works with %s', (_title, html, trail, says, goal = {}) => passes(html, trail, says, goal));
