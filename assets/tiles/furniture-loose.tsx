<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="furniture-loose" tilewidth="192" tileheight="192" columns="10" tilecount="50" objectalignment="center">
 <image source="furniture.png" width="1920" height="960" />
</tileset>
