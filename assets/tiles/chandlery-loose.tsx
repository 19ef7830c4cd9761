<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="chandlery-loose" tilewidth="192" tileheight="192" columns="8" tilecount="48" objectalignment="center">
 <image source="chandlery.png" width="1536" height="1152" />
 <tile id="20">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="light" type="int" value="15" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
</tileset>
