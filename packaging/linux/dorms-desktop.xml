<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dorms-campaign">
    <comment>Dorms Desktop campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="dorms-desktop"/>
    <glob pattern="*.dorms"/>
  </mime-type>
</mime-info>
