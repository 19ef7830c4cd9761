<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="camp-loose" tilewidth="192" tileheight="192" columns="7" tilecount="28" objectalignment="center">
 <image source="camp.png" width="1344" height="768" />
 <tile id="12">
  <properties>
   <property name="light" type="int" value="30" />
  </properties>
 </tile>
</tileset>
