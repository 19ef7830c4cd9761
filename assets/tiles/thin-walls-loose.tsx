<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="thin-walls-loose" tilewidth="128" tileheight="128" columns="7" tilecount="49" objectalignment="center">
 <image source="thin-walls.png" width="896" height="896" />
</tileset>
