<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="nature-loose" tilewidth="192" tileheight="192" columns="10" tilecount="70" objectalignment="center">
 <image source="nature.png" width="1920" height="1344" />
</tileset>
