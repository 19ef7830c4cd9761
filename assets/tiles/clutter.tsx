<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="clutter" tilewidth="96" tileheight="96" columns="10" tilecount="60" objectalignment="center">
 <image source="clutter.png" width="960" height="576" />
 <tile id="43">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
</tileset>
