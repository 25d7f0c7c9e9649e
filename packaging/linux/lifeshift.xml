<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-pattern">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mcl"/>
  </mime-type>
</mime-info>
