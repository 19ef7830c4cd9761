<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="stonework-loose" tilewidth="192" tileheight="192" columns="10" tilecount="70" objectalignment="center">
 <image source="stonework.png" width="1920" height="1344" />
 <tile id="39">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
</tileset>
