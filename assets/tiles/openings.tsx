<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="openings" tilewidth="192" tileheight="192" columns="6" tilecount="12">
 <tileoffset x="-32" y="32" />
 <image source="openings.png" width="1152" height="384" />
 <tile id="6" type="door" />
 <tile id="7" type="door" />
 <tile id="8" type="door">
  <properties>
   <property name="locked" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="9" type="door">
  <properties>
   <property name="locked" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
