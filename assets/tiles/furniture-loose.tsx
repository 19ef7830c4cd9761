<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="furniture-loose" tilewidth="192" tileheight="192" columns="10" tilecount="50" objectalignment="center">
 <image source="furniture.png" width="1920" height="960" />
 <tile id="32">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="light" type="int" value="10" />
  </properties>
 </tile>
</tileset>
