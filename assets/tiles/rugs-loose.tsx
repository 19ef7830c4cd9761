<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="rugs-loose" tilewidth="128" tileheight="128" columns="8" tilecount="56" objectalignment="center">
 <image source="rugs.png" width="1024" height="896" />
</tileset>
