/** For menus, the tray and notifications, which exist without a window. */
// prettier-ignore
export const WORDS = {
  en: {
    newLibrary: 'New Library…', openLibrary: 'Open a Library…', libraryName: 'Tagwire library',
    file: 'File', import: 'Import Files…', addFeed: 'Add a Feed…', refresh: 'Refresh Feeds', close: 'Close Window', quit: 'Quit',
    edit: 'Edit', undo: 'Undo', redo: 'Redo', cut: 'Cut', copy: 'Copy', paste: 'Paste', selectAll: 'Select All',
    view: 'View', zoomIn: 'Zoom In', zoomOut: 'Zoom Out', resetZoom: 'Actual Size', togglefullscreen: 'Full Screen',
    today: 'Today', note: 'Note', trends: 'Trends', companies: 'Watchlist',
    inbox: 'Inbox', review: 'Review', sources: 'Sources', tags: 'Tags', graph: 'Graph', models: 'Models',
    quality: 'Quality', reports: 'Reports', settings: 'Settings',
    help: 'Help', palette: 'Commands…', shortcuts: 'Keyboard Shortcuts', open: 'Open Tagwire', matches: '{view}: {count} new',
    openLog: 'Open the Log', noLog: 'The log cannot be opened',
    chooseFile: 'Choose a File', chooseFolder: 'Choose a Folder', saveAs: 'Save As',
  },
  zh: {
    newLibrary: '新建资料库…', openLibrary: '打开资料库…', libraryName: 'Tagwire 资料库',
    file: '文件', import: '导入文件…', addFeed: '添加订阅源…', refresh: '刷新订阅源', close: '关闭窗口', quit: '退出',
    edit: '编辑', undo: '撤销', redo: '重做', cut: '剪切', copy: '复制', paste: '粘贴', selectAll: '全选',
    view: '视图', zoomIn: '放大', zoomOut: '缩小', resetZoom: '实际大小', togglefullscreen: '全屏',
    today: '今日', note: '晨报', trends: '趋势', companies: '关注',
    inbox: '收件箱', review: '审核', sources: '来源', tags: '标签', graph: '图谱', models: '模型',
    quality: '质量', reports: '报告', settings: '设置',
    help: '帮助', palette: '命令…', shortcuts: '键盘快捷键', open: '打开 Tagwire', matches: '{view}：{count} 条新消息',
    openLog: '打开日志', noLog: '无法打开日志',
    chooseFile: '选择文件', chooseFolder: '选择文件夹', saveAs: '另存为',
  },
};
