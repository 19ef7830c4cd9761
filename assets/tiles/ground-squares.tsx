<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="ground-squares" tilewidth="256" tileheight="256" columns="6" tilecount="30">
 <tileoffset x="-64" y="64" />
 <image source="ground.png" width="1536" height="1280" />
</tileset>
